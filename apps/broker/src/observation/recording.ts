import { dirname, resolve } from "node:path";
import { brokerOperations } from "@opal/client";
import { clip, isExcluded } from "@opal/core";
import { realPathIfExists } from "@opal/platform";
import type { AgentRecord, MessageRecord, Observable } from "@opal/store";
import { type Activity, type Broker, implement } from "../context.ts";
import { isObservation, watchSightings } from "./notices.ts";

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

/** An agent's words, on one line, where they cannot pass for another line of a notice. */
const cited = (text: string) => JSON.stringify(clip(text.replace(/\s+/g, " ").trim(), MAX_DETAIL_LENGTH));

function textOf(agent: AgentRecord, activity: Activity, mail: MessageRecord[]): string {
  if (activity.type === "file_written") {
    // Two names for one file are one file.
    const path = resolve(agent.cwd, activity.path);
    return realPathIfExists(path);
  }
  // A message is for its recipient, and a journal for the whole project.
  if (activity.type === "turn_started" && mail.length)
    return clip(`Mail from ${[...new Set(mail.map(({ senderName }) => senderName))].join(", ")}`, MAX_ENTRY_LENGTH);
  return clip(activity.text, MAX_ENTRY_LENGTH).toWellFormed();
}

function occurrencesOf({ store, now }: Broker, agent: AgentRecord, type: Activity["type"], text: string): Occurrence[] {
  if (type === "turn_started") return [];
  if (type !== "file_written") {
    const summary = `${agent.name} ${type === "turn_ended" ? "ended a turn" : "asked for permission"}`;
    return [{ event: type, actors: [agent], summary, detail: text.trim() && cited(text) }];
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

/** Inside a write: notes it for each subscriber once, however many of its subscriptions fit. */
function share({ store }: Broker, { event, actors, summary, detail = "", path }: Occurrence): void {
  const fitting = store.subscriptions
    .live(path)
    .filter(
      ({ events, subscriberId, agentId, project }) =>
        events.includes(event) &&
        actors.some(({ id }) => id !== subscriberId) &&
        actors.some((actor) => (agentId ?? actor.id) === actor.id && (project ?? actor.project) === actor.project),
    );
  for (const id of new Set(fitting.map(({ subscriberId }) => subscriberId))) store.sightings.add(id, summary, detail);
  for (const { id, once } of fitting) if (once) store.subscriptions.remove(id);
}

/** Inside a write. */
function take(broker: Broker, activity: Activity): void {
  const { store, config } = broker;
  const { agentId, type, turnId = null, seqs = [] } = activity;
  const agent = store.agents.byId(agentId);
  if (!agent || isExcluded(config(), agent.cwd)) return;
  const mail = seqs.flatMap((seq) => store.messages.bySeq(seq) ?? []).filter((each) => each.recipientId === agentId);
  const text = textOf(agent, activity, mail);
  if (type === "file_written" && isExcluded(config(), dirname(text))) return;
  store.journals.add({ agentId, project: agent.project, type, turnId, text });
  // Or two agents that watch each other would wake each other for ever.
  if (turnId && mail.length && mail.every(isObservation)) store.journals.mute(agentId, turnId);
  if (turnId && store.journals.isMuted(agentId, turnId)) return;
  for (const occurrence of occurrencesOf(broker, agent, type, text)) share(broker, occurrence);
}

/** Keeps the journals, and tells subscribers. */
export function observeActivity(broker: Broker): void {
  broker.signals.on("activity", (activity) =>
    broker.store
      .write(() => take(broker, activity))
      .then(() => watchSightings(broker))
      .catch(console.error),
  );
  watchSightings(broker);
}

export const record = implement(brokerOperations.record, ({ presence, peer, signals }, { activity }) => {
  signals.emit("activity", { ...activity, agentId: presence.hostedBy(peer).id });
  return {};
});
