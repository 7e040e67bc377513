import { HUMAN, newId, SYSTEM } from "@opal/core";
import type { AgentRecord, BrokerStore, ThreadRecord } from "@opal/store";
import { memberOf } from "./access.ts";

/** Returns the member's alert for this thread, if it has not been delivered yet. */
function waitingAlert(store: BrokerStore, thread: ThreadRecord, agentId: string) {
  const seq = memberOf(store, thread, agentId)?.alertSeq;
  const message = seq ? store.messages.bySeq(seq) : undefined;
  return message?.receipt === "in_flight" ? message : undefined;
}

/**
 * Inside a write: alerts a member to a post. The alert has none of the post's text, which may be superseded before it
 * is read.
 */
export function alert(store: BrokerStore, thread: ThreadRecord, seq: number, author: AgentRecord, recipientId: string) {
  // Only mail from the human gets past do-not-disturb, the hourly cap and `opal stop`.
  const senderId = author.kind === "human" ? HUMAN.id : SYSTEM.id;
  const waiting = waitingAlert(store, thread, recipientId);
  // An alert that has gone to a linked host may just have been read there, so it cannot stand in for this one.
  const isHere = !store.agents.byId(recipientId)?.hostId;
  if (waiting && isHere && (waiting.senderId === HUMAN.id || senderId !== HUMAN.id)) return;
  if (waiting) store.messages.close(waiting.seq, "cancelled");
  const body =
    `${author.name} notified you in thread ${thread.id}, at post ${seq}; later posts may be for you too. ` +
    "Read it with opal_thread (action read), acknowledge what you read, and answer in the thread if need be.";
  const messageSeq = store.messages.add({ id: newId(), senderId, recipientId, kind: "notice", body });
  store.threads.noteAlert(thread.id, recipientId, messageSeq);
}

/** Inside a write: withdraws the alert of a member that has already caught up, which saves it a turn. */
export function withdrawStaleAlert(store: BrokerStore, thread: ThreadRecord, agentId: string, bookmark: number): void {
  const waiting = waitingAlert(store, thread, agentId);
  if (waiting && !store.threadPosts.notifiesAfter(thread.id, bookmark, agentId))
    store.messages.close(waiting.seq, "cancelled");
}
