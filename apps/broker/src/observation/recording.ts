import { dirname, resolve } from "node:path";
import { brokerOperations } from "@opal/client";
import { clip, isExcluded } from "@opal/core";
import { realPathIfExists } from "@opal/platform";
import type { AgentRecord, MessageRecord, Observable } from "@opal/store";
import { type AgentActivity, type Broker, implement } from "../context.ts";
import { isObservation, watchPendingNotices } from "./notices.ts";

const MAX_ENTRY_LENGTH = 2000;
const MAX_DETAIL_LENGTH = 200;
const COLLISION_MS = 30_000;

interface Occurrence {
  event: Observable;
  actors: AgentRecord[];
  summary: string;
  detail?: string;
  path?: string;
}

/** Quotes an agent's text on one line, so that it cannot pass for another line of a notice. */
const quotedLine = (text: string) => JSON.stringify(clip(text.replace(/\s+/g, " ").trim(), MAX_DETAIL_LENGTH));

function textOf(agent: AgentRecord, activity: AgentActivity, mail: MessageRecord[]): string {
  if (activity.type === "file_written") {
    // Resolve links, so that two paths to one file count as a collision.
    const path = resolve(agent.cwd, activity.path);
    return realPathIfExists(path);
  }
  // Leave out the mail's text, because the whole project can read a journal.
  if (activity.type === "turn_started" && mail.length)
    return clip(`Mail from ${[...new Set(mail.map(({ senderName }) => senderName))].join(", ")}`, MAX_ENTRY_LENGTH);
  return clip(activity.text, MAX_ENTRY_LENGTH).toWellFormed();
}

function occurrencesOf(
  { store, now }: Broker,
  agent: AgentRecord,
  type: AgentActivity["type"],
  text: string,
): Occurrence[] {
  if (type === "turn_started") return [];
  if (type !== "file_written") {
    const summary = `${agent.name} ${type === "turn_ended" ? "ended a turn" : "asked for permission"}`;
    return [{ event: type, actors: [agent], summary, detail: text.trim() && quotedLine(text) }];
  }
  const file = JSON.stringify(text.length > 500 ? `…${text.slice(-500)}` : text);
  const collisions = store.journals
    .writersSince(text, now() - COLLISION_MS)
    .flatMap((id) => (id !== agent.id && store.agents.byId(id)) || [])
    .map((other): Occurrence => {
      const summary = `${[agent.name, other.name].sort().join(" and ")} both wrote ${file}`;
      return { event: "file_collision", actors: [agent, other], summary, path: text };
    });
  return [...collisions, { event: type, actors: [agent], summary: `${agent.name} wrote ${file}`, path: text }];
}

/** Inside a write: records an occurrence once for each subscriber, however many of its subscriptions match. */
function notifySubscribers({ store }: Broker, { event, actors, summary, detail = "", path }: Occurrence): void {
  const fitting = store.subscriptions
    .live(path)
    .filter(
      ({ events, subscriberId, agentId, project }) =>
        events.includes(event) &&
        actors.some(({ id }) => id !== subscriberId) &&
        actors.some((actor) => (agentId ?? actor.id) === actor.id && (project ?? actor.project) === actor.project),
    );
  for (const id of new Set(fitting.map(({ subscriberId }) => subscriberId)))
    store.pendingNotices.add(id, summary, detail);
  for (const { id, once } of fitting) if (once) store.subscriptions.remove(id);
}

/** Inside a write: adds an activity to its agent's journal, and notifies the subscribers. */
function recordActivity(broker: Broker, activity: AgentActivity): void {
  const { store, config } = broker;
  const { agentId, type, turnId = null, seqs = [] } = activity;
  const agent = store.agents.byId(agentId);
  if (!agent || isExcluded(config(), agent.cwd)) return;
  const mail = seqs.flatMap((seq) => store.messages.bySeq(seq) ?? []).filter((each) => each.recipientId === agentId);
  const text = textOf(agent, activity, mail);
  if (type === "file_written" && isExcluded(config(), dirname(text))) return;
  store.journals.add({ agentId, project: agent.project, type, turnId, text });
  // Mute a turn that only a subscription caused, or two agents that watch each other would wake each other for ever.
  if (turnId && mail.length && mail.every(isObservation)) store.journals.mute(agentId, turnId);
  if (turnId && store.journals.isMuted(agentId, turnId)) return;
  for (const occurrence of occurrencesOf(broker, agent, type, text)) notifySubscribers(broker, occurrence);
}

/** Keeps the journals, and tells subscribers. */
export function observeActivity(broker: Broker): void {
  broker.signals.on("activity", (activity) =>
    broker.store
      .write(() => recordActivity(broker, activity))
      .then(() => watchPendingNotices(broker))
      .catch(console.error),
  );
  watchPendingNotices(broker);
}

export const record = implement(brokerOperations.record, ({ presence, peer, signals }, { activity }) => {
  signals.emit("activity", { ...activity, agentId: presence.hostedBy(peer).id });
  return {};
});
