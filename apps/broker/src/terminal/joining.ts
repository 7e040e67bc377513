import { randomUUID } from "node:crypto";
import type { TerminalReport } from "@opal/agent-client";
import { isExcluded, projectRoot } from "@opal/core";
import type { AgentRecord } from "@opal/store";
import { vendors } from "@opal/vendors";
import type { Broker } from "../context.ts";
import { freeName } from "../directory/hosting.ts";
import { T3_PROVIDER } from "../t3/places.ts";
import type { Terminal } from "./state.ts";

/** Inside a write. */
export function saveTerminal({ store, presence }: Broker, agentId: string, terminal: Terminal | undefined): void {
  store.agents.setTerminal(agentId, terminal);
  if (terminal) presence.terminals.set(agentId, terminal);
  else for (const byAgent of [presence.terminals, presence.terminalEnvironments]) byAgent.delete(agentId);
}

function agentOf(
  broker: Broker,
  { provider, sessionId, process, credential, cwd, fresh, sole }: TerminalReport,
): AgentRecord | undefined {
  const { store, presence } = broker;
  const isThis = (terminal: Terminal | undefined) =>
    terminal?.process.pid === process.pid && terminal.process.startedAt === process.startedAt;
  // One process that serves many sessions gives them all the same credential, and the same process id.
  const shared = Boolean(vendors.get(provider)?.callerSession);
  const holder = credential === undefined ? undefined : store.agents.byCredential(credential);
  if (holder && (!shared || holder.provider === provider)) {
    const own = presence.terminalOf(holder.id);
    // Another process with its credential is one that the agent has started, and part of it.
    return holder.kind === "terminal" && (!own || isThis(own)) ? holder : undefined;
  }

  const [sameProcess] = shared && !sole ? [] : ([...presence.terminals].find(([, terminal]) => isThis(terminal)) ?? []);
  const last = store.agents.bySession(sessionId) ?? store.agents.byFormerSession(sessionId);
  if (last?.provider === T3_PROVIDER && presence.hasHost(last.id)) {
    // The program behind a T3 conversation is that agent. Its first hook can come before T3 has named the session.
    for (const [id, each] of presence.terminals) if (each.sessionId === sessionId) saveTerminal(broker, id, undefined);
    if (!shared) store.agents.bind(last.id, { process });
    return undefined;
  }
  const isFree =
    last?.kind === "terminal" &&
    last.provider === provider &&
    !presence.hasHost(last.id) &&
    (!presence.terminalOf(last.id) || isThis(presence.terminalOf(last.id)) || shared);
  // A resumed session brings its agent back. A cleared one stays the agent of its terminal.
  const known = isFree ? last : sameProcess && fresh ? store.agents.byId(sameProcess) : undefined;
  if (sameProcess && sameProcess !== known?.id) saveTerminal(broker, sameProcess, undefined);
  if (known && presence.terminals.has(known.id)) return known;
  if (isExcluded(broker.config(), cwd)) return undefined;
  const id = known?.id ?? randomUUID();
  store.agents.attach(
    {
      id,
      name: known?.name ?? freeName(store, provider, id),
      kind: "terminal",
      provider,
      cwd,
      project: projectRoot(cwd),
    },
    undefined,
  );
  return store.agents.byId(id);
}

/** Inside a write: the agent whose terminal this is, which joins if it is new. Nothing if it is not to join. */
export function join(broker: Broker, report: TerminalReport): { agent: AgentRecord; terminal: Terminal } | undefined {
  const agent = agentOf(broker, report);
  if (!agent) return undefined;
  const { provider, sessionId, process, channel, transcript, model, effort } = report;
  if (agent.sessionId && agent.sessionId !== sessionId) broker.store.agents.addFormerSession(agent.id, agent.sessionId);
  broker.store.agents.bind(agent.id, { sessionId, model, effort });
  const earlier = broker.presence.terminalOf(agent.id);
  const carried = earlier?.sessionId === sessionId && earlier.process.pid === process.pid ? earlier : undefined;
  return { agent, terminal: { state: "idle", ...carried, provider, sessionId, process, channel, transcript } };
}
