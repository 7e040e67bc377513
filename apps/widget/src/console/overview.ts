import type { Agent, BridgeClient, BrokerClient } from "@opal/client";
import { type Identity, OpalError, type Question } from "@opal/core";
import { vendors } from "@opal/vendors";
import { type Call, type Viewer, withBroker } from "./viewer.ts";

/** How many of an agent's latest events are searched for the details of an open request. */
const REQUEST_WINDOW = 500;
const MAX_OFFLINE_AGENTS = 30;
const VENDOR_HUES = Object.fromEntries([...vendors].map(([name, { hue }]) => [name, hue]));

export interface AgentRow extends Identity {
  provider: string;
  state: "idle" | "busy" | "awaiting_input" | "online" | "offline" | "unreachable" | "stopped" | "closed";
  cwd: string;
  model?: string | undefined;
  domain?: string | undefined;
  /** The linked machine that the agent runs on. */
  host?: string | undefined;
  /** Whether the agent is in the broker's directory, and so can receive mail. */
  listed: boolean;
  /** What the bridge knows of an agent that it runs. */
  resident?: Pick<Agent, "cursor" | "createdAt" | "permissions" | "totals" | "attached">;
}

export type PendingRequest = { id: string; agent: Identity; title: string; deadlineAt?: string | undefined } & (
  | ({ kind: "permission" } & Pick<
      Agent["openRequests"][number],
      "input" | "command" | "changes" | "scopes" | "controlsOpal"
    >)
  | { kind: "question"; questions: Question[] }
  /** The console shows this kind of request, but the user has to answer it somewhere else. */
  | { kind: "elsewhere"; host: string | undefined }
);

/**
 * The state of the console. Long lists are not part of it: a view loads them through actions, and loads them again
 * whenever the broker's change counter, `edition`, moves.
 */
export interface Overview {
  /** This field is absent while the broker is not running. */
  broker?: { edition: string; caller: Identity } | undefined;
  /** This field is absent in an agent's console. */
  bridge?: { running: boolean } | undefined;
  agents: AgentRow[];
  requests: PendingRequest[];
  /** The hue of each vendor that has one. The page cannot import the vendors, since they need Node. */
  vendorHues: Record<string, number | undefined>;
}

/** Each daemon's change counter at the time of a read. A daemon that is not running has none. */
export interface ChangeCounters {
  broker: string | undefined;
  bridge: string | undefined;
}

function ignoreUnavailable(error: unknown): undefined {
  if (OpalError.from(error).code !== "unavailable") throw error;
}

/** Reads from the journal what an agent is waiting for. This also works for agents that the bridge does not run. */
async function requestFromJournal(broker: BrokerClient, { id, name, host }: AgentRow): Promise<PendingRequest> {
  // An agent of an excluded project, or of a linked machine, has no journal here.
  const journal = await broker.call("journal", { agent: id, limit: 1 }).catch(() => undefined);
  const last = journal?.entries.find(({ type }) => type === "permission_requested");
  return { kind: "elsewhere", id, agent: { id, name }, title: last?.text ?? "", host };
}

async function fromBroker(broker: BrokerClient, global: boolean) {
  const { edition } = await broker.call("awaitChange", {});
  const { agents, caller } = await broker.call("who", { all: true, global });
  const offline = agents.filter(({ state }) => state === "offline").slice(-MAX_OFFLINE_AGENTS);
  const rows = [...agents.filter(({ state }) => state !== "offline"), ...offline].map(
    ({ id, name, provider, state, cwd, model, domain, host }): AgentRow => ({
      id,
      name,
      provider,
      state,
      cwd,
      model,
      domain,
      host,
      listed: true,
    }),
  );
  const waits = rows
    .filter(({ state }) => state === "awaiting_input")
    .map((agent) => requestFromJournal(broker, agent));
  return { edition, caller, rows, waits: await Promise.all(waits) };
}

async function requestsOf(bridge: BridgeClient, { id, name, cursor, openRequests }: Agent): Promise<PendingRequest[]> {
  if (!openRequests.length) return [];
  const { events } = await bridge.call("readEvents", { agent: id, cursor: Math.max(0, cursor - REQUEST_WINDOW) });
  return openRequests.map(({ requestId, kind, title, ...call }) => {
    const request = { id: requestId, agent: { id, name }, title };
    const event = events.find(({ data }) => "requestId" in data && data.requestId === requestId);
    if (event?.type === "permission/request")
      return { ...request, ...call, kind: "permission", input: event.data.input, deadlineAt: event.data.deadlineAt };
    if (event?.type === "question/request")
      return { ...request, kind: "question", questions: event.data.questions, deadlineAt: event.data.deadlineAt };
    return kind === "permission" ? { ...request, ...call, kind } : { ...request, kind, questions: [] };
  });
}

async function fromBridge(bridge: BridgeClient) {
  const { edition } = await bridge.call("awaitChange", {});
  const { agents } = await bridge.call("listAgents", {});
  const requests = await Promise.all(agents.map((agent) => requestsOf(bridge, agent)));
  const rows = agents.map(
    ({
      id,
      name,
      provider,
      state,
      cwd,
      model,
      joined,
      cursor,
      createdAt,
      permissions,
      totals,
      attached,
    }): AgentRow => ({
      id,
      name,
      provider,
      state,
      cwd,
      model,
      listed: joined,
      resident: { cursor, createdAt, permissions, totals, attached },
    }),
  );
  return { edition, rows, requests: requests.flat() };
}

/** Reads the console's state. Each change counter is read before its data, so that waiting on it misses no change. */
export async function readOverview(
  viewer: Viewer,
  call: Call,
): Promise<{ overview: Overview; counters: ChangeCounters }> {
  const client = viewer.bridge?.();
  const [broker, bridge] = await Promise.all([
    withBroker(viewer, call, (broker) => fromBroker(broker, Boolean(viewer.bridge))).catch(ignoreUnavailable),
    client && fromBridge(client).catch(ignoreUnavailable),
  ]);
  const agents = new Map(broker?.rows.map((row) => [row.id, row]));
  for (const row of bridge?.rows ?? []) agents.set(row.id, { ...agents.get(row.id), ...row });
  const waits = broker?.waits.filter(({ agent }) => !agents.get(agent.id)?.resident);
  return {
    counters: { broker: broker?.edition, bridge: bridge?.edition },
    overview: {
      broker: broker && { edition: broker.edition, caller: broker.caller },
      bridge: viewer.bridge && { running: Boolean(bridge) },
      agents: [...agents.values()].sort((a, b) => a.name.localeCompare(b.name)),
      requests: [...(bridge?.requests ?? []), ...(waits ?? [])],
      vendorHues: VENDOR_HUES,
    },
  };
}
