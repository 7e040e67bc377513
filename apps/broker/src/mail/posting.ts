import { randomUUID } from "node:crypto";
import { MAX_BODY_BYTES, type Message } from "@opal/client";
import { SYSTEM } from "@opal/core";
import type { BrokerStore, MessageRecord, NewMessage } from "@opal/store";
import type { Broker } from "../context.ts";

/** Says whom to notify of a stored message, once it is on disk. */
export interface Posting {
  recipientId: string;
  /** The request that the message closed, if any. */
  closedSeq?: number | undefined;
}

export function announce({ answers, signals }: Broker, ...postings: Posting[]): void {
  for (const { recipientId, closedSeq } of postings) {
    if (closedSeq !== undefined) answers.announce(closedSeq);
    signals.emit("mail", recipientId);
  }
}

/**
 * Inside a write: stores a notice from Opal itself. Like any mail it wakes the agent, and waiting notices share a turn.
 */
export function postNotice(
  store: BrokerStore,
  recipientId: string,
  body: string,
  inReplyTo?: string,
): Posting & { seq: number } {
  return {
    recipientId,
    seq: store.messages.add({ id: randomUUID(), senderId: SYSTEM.id, recipientId, kind: "notice", body, inReplyTo }),
  };
}

export const isOpenRequest = ({ dueAt }: MessageRecord) => typeof dueAt === "number";

/**
 * Inside a write: sends the answer to a request, or the reason why there will be none. A late answer leaves the
 * request's receipt as it is.
 */
export function closeRequest(
  store: BrokerStore,
  request: MessageRecord,
  reply: Pick<NewMessage, "kind" | "body"> & Partial<NewMessage>,
): Posting {
  const { recipientId: senderId, senderId: recipientId, id: inReplyTo, reason } = request;
  const seq = store.messages.add({ id: randomUUID(), ...reply, senderId, recipientId, inReplyTo, reason });
  store.messages.close(request.seq, isOpenRequest(request) && reply.kind !== "failure" ? "answered" : undefined, seq);
  return { recipientId, closedSeq: request.seq };
}

function withinBodyLimit(text: string): string {
  if (Buffer.byteLength(text) <= MAX_BODY_BYTES) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(MAX_BODY_BYTES - 100));
  return `${text.slice(0, read)}\n[Cut at ${MAX_BODY_BYTES / 1024} KiB.]`;
}

/**
 * Inside a write: a turn's outcome goes to whoever requested an answer in its mail, unless the agent has
 * answered by itself. Nothing else is ever sent back, or two agents would never stop.
 */
export function relay(
  store: BrokerStore,
  mail: MessageRecord[],
  { kind, text }: { kind: "answer" | "failure"; text: string },
): Posting[] {
  return mail
    .filter(
      (each) => isOpenRequest(each) || (kind === "answer" && each.receipt === "expired" && each.answerSeq === null),
    )
    .map((request) => closeRequest(store, request, { kind, body: withinBodyLimit(text) }));
}

export function asMessage({
  id,
  senderId,
  senderName,
  kind,
  body,
  inReplyTo,
  subagent,
  reason,
  sentAt,
}: MessageRecord): Message {
  return {
    id,
    from: { id: senderId, name: senderName },
    kind,
    body,
    sentAt: new Date(sentAt).toISOString(),
    inReplyTo: inReplyTo ?? undefined,
    subagent: subagent ?? undefined,
    reason: reason ?? undefined,
  };
}
