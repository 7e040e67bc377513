import { clip, HUMAN } from "@opal/core";
import type { MessageRecord } from "@opal/store";
import type { Broker } from "../context.ts";
import { announce, type Posting, postNotice } from "./posting.ts";

/** Returns when an open request is next checked: after one third of its time, after two thirds, and at its deadline. */
export function nextDue(sentAt: number, deadline: number, now: number): number {
  return (
    [1, 2].map((thirds) => Math.round(sentAt + ((deadline - sentAt) * thirds) / 3)).find((at) => at > now) ?? deadline
  );
}

function remind({ store, presence, now }: Broker, request: MessageRecord): Posting[] {
  const { seq, id, sentAt, deadline, recipientId, senderName, receipt } = request;
  store.messages.postpone(seq, nextDue(sentAt, deadline ?? 0, now()));
  // No reminder is needed if the request is still unread or its recipient is busy.
  const recipient = store.agents.byId(recipientId);
  // A recipient on a linked host is reminded by its own broker.
  const quiet = recipient?.hostId || (recipient?.quietUntil ?? 0) > now();
  if (receipt !== "read" || quiet || !["idle", "online"].includes(presence.stateOf(recipientId))) return [];
  const left = Math.ceil(((deadline ?? 0) - now()) / 1000);
  return [
    postNotice(
      store,
      recipientId,
      `${senderName} still waits for your answer to request ${id}, for ${left} s more. Send it with opal_send and inReplyTo.`,
    ),
  ];
}

function expire({ store, answers }: Broker, request: MessageRecord): Posting[] {
  const { seq, id, senderId, senderName, recipientName, receipt, body } = request;
  store.messages.close(seq, "expired");
  // A sender on a linked host is told by its own broker.
  if (store.agents.everKnown(senderId)?.hostId) return [];
  const fate = `${recipientName} ${receipt === "read" ? "did not answer" : "had not read it"} by the deadline`;
  const told = [
    // A sender that is waiting for the answer learns of the expiry from that call.
    answers.isAwaited(seq) ? undefined : postNotice(store, senderId, `Your request has expired: ${fate}.`, id),
    senderId === HUMAN.id || request.recipientId === HUMAN.id
      ? undefined
      : postNotice(store, HUMAN.id, `A request from ${senderName} has expired: ${fate}.\n${clip(body, 200)}`),
  ];
  return [{ recipientId: senderId, closedSeq: seq }, ...told.filter((posting) => posting !== undefined)];
}

/** Sets the alarm for the next request that is due. Call it at the start, and after storing a request. */
export function watchDeadlines(broker: Broker, at = broker.store.messages.nextDue()): void {
  const { store, alarms, now } = broker;
  if (at === undefined) return;
  alarms.set("requests", at, async () => {
    const postings = await store.write(() =>
      store.messages
        .dueBy(now())
        .flatMap((request) => ((request.deadline ?? 0) > now() ? remind : expire)(broker, request)),
    );
    announce(broker, ...postings);
    watchDeadlines(broker);
  });
}
