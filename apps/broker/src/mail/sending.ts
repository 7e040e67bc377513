import { rmSync } from "node:fs";
import { brokerOperations, haltFile } from "@opal/client";
import { newId, OpalError, type OutputOf } from "@opal/core";
import type { AgentRecord, MessageRecord, NewMessage } from "@opal/store";
import { type Broker, implement } from "../context.ts";
import { isPerson, requireReason, resolveAgent } from "../directory/listing.ts";
import type { Peer } from "../state/peer.ts";
import { nextDue, watchDeadlines } from "./deadlines.ts";
import { announce, closeRequest, isOpenRequest, type Posting } from "./posting.ts";
import { awaitDelivery } from "./receipts.ts";
import { deliveryNote } from "./waking.ts";

export const MAX_WAITING = 20_000;

type Delivery = OutputOf<typeof brokerOperations.send>;

interface Outgoing {
  id: string;
  to?: string | undefined;
  kind: Extract<NewMessage["kind"], "message" | "request" | "handoff">;
  text: string;
  inReplyTo?: string | undefined;
  reason?: string | undefined;
  steer?: boolean | undefined;
  /** For a request. */
  deadlineSeconds?: number | undefined;
}

function findOriginal(
  { store }: Broker,
  caller: AgentRecord,
  id: string,
  sender: AgentRecord | undefined,
): MessageRecord {
  const [original, other] = store.messages
    .receivedBy(caller.id, id)
    .filter(({ senderId }) => !sender || senderId === sender.id);
  if (!original)
    throw new OpalError(
      "not_found",
      `You have no message with the id ${JSON.stringify(id)}${sender ? ` from ${sender.name}` : ""}.`,
      { hint: "Give the id in the message's heading, or send a new message with `to` alone." },
    );
  if (other)
    throw new OpalError("ambiguous", `Several agents sent you a message with the id ${id}.`, {
      hint: "Name the recipient too.",
    });
  return original;
}

function findRecipient(broker: Broker, peer: Peer, caller: AgentRecord, { to, inReplyTo }: Outgoing) {
  const named = to === undefined ? undefined : resolveAgent(broker, peer, to, "mail");
  const original = inReplyTo === undefined ? undefined : findOriginal(broker, caller, inReplyTo, named);
  const recipient = original ? broker.store.agents.byId(original.senderId) : named;
  if (original && !recipient)
    throw new OpalError("not_found", `${original.senderName} has been closed.`, {
      hint: "`opal who --all --global` lists the agents.",
    });
  if (!recipient)
    throw new OpalError("invalid_input", "to: is needed, unless the message is a reply", {
      hint: "`opal who --all --global` lists the agents.",
    });
  if (recipient.id === caller.id)
    throw new OpalError("invalid_input", "to: is yourself", { hint: "`opal who --all --global` lists the agents." });
  if (recipient.kind.endsWith("system"))
    throw new OpalError("invalid_input", "inReplyTo: is a notice, which takes no reply");
  return { recipient, original };
}

function requireDeliverable(
  { store, breaker, config, now }: Broker,
  from: AgentRecord,
  to: AgentRecord,
  isAnswer: boolean,
): void {
  if (store.messages.hasWaiting(to.id, MAX_WAITING)) {
    throw new OpalError("capacity_exceeded", `${to.name} has ${MAX_WAITING} unread messages.`, {
      hint: "Wait until it has read some.",
    });
  }
  if (isPerson(from) || isPerson(to)) return;
  if (!isAnswer && to.quietUntil && to.quietUntil > now()) {
    throw new OpalError(
      "do_not_disturb",
      `${to.name} is not to be disturbed until ${new Date(to.quietUntil).toISOString()}.`,
      { hint: "Send it then." },
    );
  }
  breaker.pass(from, to, isAnswer, config().broker.breaker);
}

/** Inside a write: checks and stores a message from the caller. `announce` its posting once that is done. */
export function post(broker: Broker, peer: Peer, outgoing: Outgoing): { delivery: Delivery; posting: Posting } {
  const { store, now } = broker;
  const { caller, subagent } = peer;
  const { id, kind, text: body, steer = false, deadlineSeconds = 0 } = outgoing;
  const { recipient, original } = findRecipient(broker, peer, caller, outgoing);
  const reason = outgoing.reason ?? original?.reason;
  const answered = original && isOpenRequest(original) ? original : undefined;
  requireReason(caller, recipient, reason);
  requireDeliverable(broker, caller, recipient, Boolean(answered) && kind !== "request");

  const deadline = now() + deadlineSeconds * 1000;
  const timing = kind === "request" && { deadline, dueAt: nextDue(now(), deadline, now()) };
  if (timing) watchDeadlines(broker, timing.dueAt);
  const message = { id, kind, body, subagent, steer, ...timing };
  let posting: Posting = { recipientId: recipient.id };
  if (answered) posting = closeRequest(store, answered, { ...message, kind: kind === "message" ? "answer" : kind });
  else
    store.messages.add({ ...message, senderId: caller.id, recipientId: recipient.id, inReplyTo: original?.id, reason });
  // The human can reply to a question that `opal status` showed, without having opened the inbox.
  if (original?.kind === "message" && caller.kind === "human") store.messages.markRead(original.seq);
  // Skip the inbox signal for an answer, so that the asker's waiting `send` gets the answer first.
  if (!answered) broker.signals.emit("posting", recipient.id);
  const note = answered ? undefined : deliveryNote(broker, caller, recipient, steer);
  return { delivery: { id, to: { id: recipient.id, name: recipient.name }, receipt: "in_flight", note }, posting };
}

export const send = implement(
  brokerOperations.send,
  async (broker, { id = newId(), waitMs, deadlineSeconds, ...content }) => {
    const { store, peer } = broker;
    const { caller } = peer;
    let posting: Posting | undefined;
    const stored = await store.write(() =>
      store.replays.once({ scope: caller.id, operation: "send", id }, content, () => {
        const posted = post(broker, peer, {
          ...content,
          id,
          deadlineSeconds,
          kind: content.reply ? "request" : "message",
        });
        posting = posted.posting;
        return posted.delivery;
      }),
    );
    if (posting) announce(broker, posting);
    // The answer to a subagent's request is its parent's mail.
    return content.reply && waitMs && !peer.subagent ? awaitDelivery(broker, peer, id, waitMs) : stored;
  },
);

export const undoStop = implement(brokerOperations.undoStop, ({ home, peer, store, signals }) => {
  peer.requireHuman("undo `opal stop`");
  rmSync(haltFile(home), { force: true });
  for (const { id } of store.agents.list()) signals.emit("mail", id);
  return {};
});
