import type { Agent, HomeDescription } from "@opal/client";
import type { OpalEvent } from "@opal/core";
import type { Resident } from "../agents/resident.ts";
import type { HomeChoice } from "../homes/places.ts";
import type { Call } from "./call.ts";
import { idleMsOf, isWorking, settingsOf } from "./handles.ts";

/** How many of the latest events are searched for an outcome. Only the program's exits and starts can follow one. */
const OUTCOME_WITHIN = 8;

/** Index 0 is `system/start`, which the log does not hold; every other index is the event's `seq`. */
export const indexAfter = (cursor: number) => cursor + 1;
export const firstIndex = (firstCursor: number) => firstCursor && indexAfter(firstCursor);

export function describeHome({ home = {} }: HomeChoice, { scope, path = "" }: HomeDescription) {
  const { userId, conversationId = "", projectId = "" } = home;
  return {
    scope,
    path,
    explicit: scope === "explicit",
    userIdSet: Boolean(userId),
    conversationId,
    projectId,
    error: "",
  };
}

function describeCredentials({ credentials: { policy, injectedKeys, sources } }: Agent) {
  const renamed = (name: string) => (name === "agent-home" ? "vibe-home" : name);
  const files = sources.filter(({ source }) => source !== "env");
  return {
    policy: renamed(policy),
    injectedKeys: injectedKeys.filter((key) => files.some((file) => file.injectedKeys.includes(key))),
    sources: files.map((file) => ({ ...file, source: renamed(file.source) })),
  };
}

function lastOutcome({ store }: Call, { record }: Resident, cursor: number) {
  return store.events
    .read(record.key, cursor - OUTCOME_WITHIN, OUTCOME_WITHIN)
    .findLast(({ type }) => type === "turn/end" || type === "turn/error");
}

function statusOf({ provider, state, pid }: Agent, working: boolean, outcome: OpalEvent | undefined): string {
  if (state === "closed") return "closed";
  if (!pid) return working ? "starting" : "exited";
  // Convertigo's bridge reports Vibe as running for as long as it can take a prompt.
  if (working || provider === "vibe") return "running";
  return outcome ? (outcome.type === "turn/end" ? "completed" : "error") : "ready";
}

/** Builds the `state` field of a reply. */
export function stateOf(call: Call, resident: Resident) {
  const agent = resident.describe();
  const settings = settingsOf(resident);
  const { provider, cwd, sessionId, pid = 0 } = agent;
  const { key, createdAt, closedAt } = resident.record;
  const { model = "", effort = "", serviceTier = "", cdpEndpoint = "", idleSeconds = 0 } = settings;
  const working = isWorking(resident);
  const outcome = working ? undefined : lastOutcome(call, resident, agent.cursor);
  const idleMs = idleMsOf(call, resident);
  return {
    handle: settings.sequence.handle,
    provider,
    protocol: provider === "codex" ? "codex-app-server" : "acp",
    model,
    reasoningEffort: effort,
    serviceTier,
    status: statusOf(agent, working, outcome),
    phase: agent.state === "awaiting_input" ? agent.state : working ? "turn" : pid ? "ready" : agent.state,
    alive: pid > 0,
    pid,
    cwd,
    command: settings.sequence.command,
    envKeys: agent.credentials.injectedKeys.toSorted(),
    home: describeHome(settings, agent.home),
    credentials: describeCredentials(agent),
    sessionId,
    codexThreadId: provider === "codex" ? sessionId : "",
    browserDebugUrl: cdpEndpoint,
    playwrightCdpEndpoint: cdpEndpoint,
    createdAt,
    lastAccess: call.now() - idleMs,
    idleMs,
    ttlMs: idleSeconds * 1000,
    firstCursor: firstIndex(call.store.events.firstCursor(key)),
    nextCursor: indexAfter(agent.cursor),
    pendingCount: agent.queued + Number(Boolean(resident.turns.running)),
    lastError: outcome?.type === "turn/error" ? outcome.data.error.message : "",
    closedAt: closedAt ?? 0,
  };
}
