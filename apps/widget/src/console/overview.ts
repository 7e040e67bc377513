import type { Agent, BridgeClient, BrokerClient } from "@opal/client";
import { type Identity, OpalError, type Question } from "@opal/core";
import { vendors } from "@opal/vendors";
import { type Call, type Viewer, withBroker } from "./viewer.ts";

/** How many of an agent's latest events are searched for what an open request is about. */
const REQUEST_WINDOW = 500;
const MAX_OFFLINE = 30;
const VENDOR_HUES = Object.fromEntries([...vendors].map(([name, { hue }]) => [name, hue]));

export interface AgentRow extends Identity {
  provider: string;
  state: "idle" | "busy" | "awaiting_input" | "online" | "offline" | "unreachable" | "stopped" | "closed";
  cwd: string;
  model?: string | undefined;
  domain?: string | undefined;
  /** The linked machine that it runs on. */
  host?: string | undefined;
  /** It is in the broker's directory, and so takes mail. */
  listed: boolean;
  /** What the bridge knows of an agent that it runs. */
  resident?: Pick<Agent, "cursor" | "createdAt" | "permissions" | "totals">;
}

export type PendingRequest = { id: string; agent: Identity; title: string; deadlineAt?: string | undefined } & (
  | { kind: "permission"; input?: unknown; controlsOpal?: true | undefined }
  | { kind: "question"; questions: Question[] }
  /** It can be seen here, but not answered. */
  | { kind: "elsewhere"; host: string | undefined }
);

/** The state of the console. Whatever is long is left to actions, which a view repeats at each `edition`. */
export interface Overview {
  /** Absent while the broker is not running. */
  broker?: { edition: string; caller: Identity } | undefined;
  /** Absent in an agent's console. */
  bridge?: { running: boolean } | undefined;
  agents: AgentRow[];
  requests: PendingRequest[];
  /** The hue of each vendor that has one. The page cannot import the vendors, since they need Node. */
  vendorHues: Record<string, number | undefined>;
}

export interface Editions {
  broker: string | undefined;
  bridge: string | undefined;
}

function unlessDown(error: unknown): undefined {
  if (OpalError.from(error).code !== "unavailable") throw error;
}

/** The journal tells what an agent waits for, even one that is not ours to answer. */
async function waitOf(broker: BrokerClient, { id, name, host }: AgentRow): Promise<PendingRequest> {
  // An agent of an excluded project, or of a linked machine, has no journal here.
  const journal = await broker.call("journal", { agent: id, limit: 1 }).catch(() => undefined);
  const last = journal?.entries.find(({ type }) => type === "permission_requested");
  return { kind: "elsewhere", id, agent: { id, name }, title: last?.text ?? "", host };
}

async function fromBroker(broker: BrokerClient, global: boolean) {
  const { edition } = await broker.call("awaitChange", {});
  const { agents, caller } = await broker.call("who", { all: true, global });
  const gone = agents.filter(({ state }) => state === "offline").slice(-MAX_OFFLINE);
  const rows = [...agents.filter(({ state }) => state !== "offline"), ...gone].map(
    ({ id, name, provider, state, cwd, model, domain, host }): AgentRow => ({
      ...{ id, name, provider, state, cwd, model, domain, host },
      listed: true,
    }),
  );
  const waits = rows.filter(({ state }) => state === "awaiting_input").map((agent) => waitOf(broker, agent));
  return { edition, caller, rows, waits: await Promise.all(waits) };
}

async function requestsOf(bridge: BridgeClient, { id, name, cursor, openRequests }: Agent): Promise<PendingRequest[]> {
  if (!openRequests.length) return [];
  const { events } = await bridge.call("readEvents", { agent: id, cursor: Math.max(0, cursor - REQUEST_WINDOW) });
  return openRequests.map(({ requestId, kind, title, controlsOpal }) => {
    const request = { id: requestId, agent: { id, name }, title };
    const event = events.find(({ data }) => "requestId" in data && data.requestId === requestId);
    if (event?.type === "permission/request")
      return {
        ...request,
        kind: "permission",
        controlsOpal,
        input: event.data.input,
        deadlineAt: event.data.deadlineAt,
      };
    if (event?.type === "question/request")
      return { ...request, kind: "question", questions: event.data.questions, deadlineAt: event.data.deadlineAt };
    return kind === "permission" ? { ...request, kind, controlsOpal } : { ...request, kind, questions: [] };
  });
}

async function fromBridge(bridge: BridgeClient) {
  const { edition } = await bridge.call("awaitChange", {});
  const { agents } = await bridge.call("listAgents", {});
  const requests = await Promise.all(agents.map((agent) => requestsOf(bridge, agent)));
  const rows = agents.map(
    ({ id, name, provider, state, cwd, model, joined, cursor, createdAt, permissions, totals }): AgentRow => ({
      ...{ id, name, provider, state, cwd, model, listed: joined },
      resident: { cursor, createdAt, permissions, totals },
    }),
  );
  return { edition, rows, requests: requests.flat() };
}

/** Each edition is read before what it stands for, so that waiting from it misses nothing. */
export async function readOverview(viewer: Viewer, call: Call): Promise<{ overview: Overview; editions: Editions }> {
  const client = viewer.bridge?.();
  const [broker, bridge] = await Promise.all([
    withBroker(viewer, call, (broker) => fromBroker(broker, Boolean(viewer.bridge))).catch(unlessDown),
    client && fromBridge(client).catch(unlessDown),
  ]);
  const agents = new Map(broker?.rows.map((row) => [row.id, row]));
  for (const row of bridge?.rows ?? []) agents.set(row.id, { ...agents.get(row.id), ...row });
  const waits = broker?.waits.filter(({ agent }) => !agents.get(agent.id)?.resident);
  return {
    editions: { broker: broker?.edition, bridge: bridge?.edition },
    overview: {
      broker: broker && { edition: broker.edition, caller: broker.caller },
      bridge: viewer.bridge && { running: Boolean(bridge) },
      agents: [...agents.values()].sort((a, b) => a.name.localeCompare(b.name)),
      requests: [...(bridge?.requests ?? []), ...(waits ?? [])],
      vendorHues: VENDOR_HUES,
    },
  };
}
