import { HUMAN, OpalError, SYSTEM } from "@opal/core";
import type { AgentRecord, HostRecord, MessageRecord } from "@opal/store";
import type { Broker } from "../context.ts";
import { repoFingerprints } from "../directory/repositories.ts";
import { closeRequest, isOpenRequest, type Posting, postNotice } from "../mail/posting.ts";
import { endTasksOf } from "../tasks/records.ts";
import type { Entry } from "./protocol.ts";

// A linked host's agents have rows among this broker's own, under the same ids, so that mail, threads and tasks need
// no special case for them. Every function here that changes those rows must run inside a write.

const systemOf = (hostId: string) => `${hostId}-opal`;

/**
 * Translates an id that `host` has used into this broker's id. Only the ids of the human and of Opal itself differ,
 * because every broker uses the same two for its own.
 */
export function toLocalId({ store }: Broker, host: HostRecord, id: string): string {
  if (id === HUMAN.id) return host.id;
  if (id === SYSTEM.id) return systemOf(host.id);
  if (id === store.hosts.ownId) return HUMAN.id;
  return id === systemOf(store.hosts.ownId) ? SYSTEM.id : id;
}

/** Describes one of this broker's agents for a linked host. */
export function toLinkEntry({ presence }: Broker, agent: AgentRecord): Entry {
  const { id, name, provider, cwd, project, model, effort, domain, permissions, quietUntil } = agent;
  const state = presence.stateOf(id) as Entry["state"];
  return {
    id,
    name,
    provider,
    state,
    cwd,
    project,
    marks: repoFingerprints(agent),
    model,
    effort,
    domain,
    permissions: permissions === "workspace" ? "ask" : permissions,
    workspace: permissions === "workspace",
    quietUntil,
  };
}

/** Stores a linked host's agent. Returns false if the id belongs to an agent of another machine. */
export function mirror({ store }: Broker, host: HostRecord, entry: Entry, skew: number): boolean {
  const { state, name, project, marks, quietUntil, workspace, ...facts } = entry;
  const known = store.agents.everKnown(entry.id);
  if (known && known.hostId !== host.id) return false;
  store.agents.mirror({
    ...facts,
    permissions: workspace ? "workspace" : facts.permissions,
    kind: "remote",
    hostId: host.id,
    reportedState: state,
    marks: marks.join(" "),
    name: `${name}@${host.name}`,
    project: `${host.name}:${project}`,
    quietUntil: quietUntil && quietUntil + skew,
  });
  return true;
}

export function mirrorHumanAndSystem({ store }: Broker, { id: hostId, name: hostName }: HostRecord): void {
  const blank = {
    cwd: "",
    project: "",
    marks: "",
    model: null,
    effort: null,
    domain: null,
    permissions: null,
    quietUntil: null,
  };
  for (const [id, kind, { name }] of [
    [hostId, "remote_human", HUMAN],
    [systemOf(hostId), "remote_system", SYSTEM],
  ] as const) {
    store.agents.mirror({
      ...blank,
      id,
      kind,
      name: `${name}@${hostName}`,
      provider: name,
      hostId,
      reportedState: "online",
    });
  }
}

/** Ends a message that will never be read, and tells its sender. */
export function bounce({ store }: Broker, message: MessageRecord, why: string): Posting[] {
  const unread = message.receipt === "in_flight";
  const told = isOpenRequest(message)
    ? [closeRequest(store, message, { kind: "failure", body: why })]
    : unread && message.senderId !== SYSTEM.id && store.agents.byId(message.senderId)
      ? [postNotice(store, message.senderId, `Your message may not have been read: ${why}`, message.id)]
      : [];
  if (unread) store.messages.close(message.seq, "expired");
  return told;
}

export function retire(broker: Broker, { id }: AgentRecord, why: string): Posting[] {
  const { store } = broker;
  store.agents.detach(id, true);
  endTasksOf(broker, id);
  const lost = [...store.messages.unread(id, "in_flight")].flatMap((message) => bounce(broker, message, why));
  return [...lost, ...store.messages.openRequestsTo(id).flatMap((request) => bounce(broker, request, why))];
}

export function forgetHost(broker: Broker, { id, name }: HostRecord): Posting[] {
  const postings = broker.store.agents
    .ofHost(id)
    .flatMap((agent) => retire(broker, agent, `${name} is no longer linked.`));
  broker.store.hosts.remove(id);
  return postings;
}

/** Throws if the host was unlinked while its batch or call was on the way. */
export function requireLinked({ store }: Broker, host: HostRecord): void {
  if (!store.hosts.byId(host.id)) throw new OpalError("forbidden", "The link has been removed.");
}
