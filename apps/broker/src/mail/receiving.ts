import { brokerOperations } from "@opal/client";
import type { MessageRecord } from "@opal/store";
import { type Broker, implement } from "../context.ts";
import type { Peer } from "../state/peer.ts";
import { announce, asMessage, relay } from "./posting.ts";
import { mailForTurn, mailForWaking, take } from "./waking.ts";

const MAX_INBOX_LENGTH = 16 * 2 ** 20;

/** Calls `look` now and whenever the caller may have new mail, until it finds some or is told that this is the last look. */
function untilFound<Found>(
  { signals, peer }: Broker & { peer: Peer },
  agentId: string,
  waitMs: number,
  look: (last: boolean) => Promise<Found | undefined>,
) {
  return new Promise<Found | undefined>((resolve, reject) => {
    const attempt = (last: boolean) =>
      look(last).then(
        (found) => (found || last) && finish(() => resolve(found)),
        (error) => finish(() => reject(error)),
      );
    const onMail = (recipientId: string) => recipientId === agentId && attempt(false);
    const onClose = () => finish(() => resolve(undefined));
    const timer = waitMs ? setTimeout(attempt, waitMs, true) : undefined;
    function finish(settle: () => void): void {
      clearTimeout(timer);
      signals.off("posting", onMail).off("mail", onMail);
      peer.closed.removeEventListener("abort", onClose);
      settle();
    }
    if (waitMs) signals.on("posting", onMail).on("mail", onMail);
    peer.closed.addEventListener("abort", onClose);
    void attempt(!waitMs);
  });
}

export const inbox = implement(brokerOperations.inbox, async (broker, { id, limit, waitMs }) => {
  const { store, peer } = broker;
  const agentId = peer.caller.id;
  const key = { scope: agentId, operation: "inbox", id };
  let taken: { seqs: number[]; remaining: number } | undefined;
  let mail: MessageRecord[] | undefined;
  const takeMail = () => {
    mail = take(store.messages.unread(agentId, "in_flight"), MAX_INBOX_LENGTH, (_, some) => some.length !== limit);
    for (const { seq } of mail) store.messages.markRead(seq);
    return { seqs: mail.map(({ seq }) => seq), remaining: store.messages.countWaiting(agentId) };
  };
  const found = await untilFound(broker, agentId, waitMs, (last) =>
    store.write(() => {
      if (
        !taken &&
        !peer.closed.aborted &&
        (last || store.messages.hasWaiting(agentId, 1) || store.replays.find(key, { limit }))
      ) {
        taken = store.replays.once(key, { limit }, takeMail);
      }
      return taken;
    }),
  );
  const { seqs = [], remaining = 0 } = found ?? {};
  return { messages: (mail ?? seqs.flatMap((seq) => store.messages.bySeq(seq) ?? [])).map(asMessage), remaining };
});

export const claim = implement(brokerOperations.claim, async (broker, { runningTurnId }) => {
  const { store, presence, peer } = broker;
  const agent = presence.hostedBy(peer);
  const mail = await store.write(() => {
    if (runningTurnId) return mailForTurn(broker, agent.id, runningTurnId, true);
    const unsettled = [...store.messages.unread(agent.id, "accepted")];
    if (unsettled.length) return unsettled;
    const batch = mailForWaking(broker, agent);
    for (const { seq } of batch) store.messages.move(seq, "accepted");
    return batch;
  });
  return { name: agent.name, messages: mail.map((message) => ({ ...asMessage(message), seq: message.seq })) };
});

export const settle = implement(brokerOperations.settle, async (broker, { seqs, turnId, outcome }) => {
  const { store, presence, peer } = broker;
  const agent = presence.hostedBy(peer);
  const postings = await store.write(() => {
    const mail = seqs
      .flatMap((seq) => store.messages.bySeq(seq) ?? [])
      .filter(({ recipientId }) => recipientId === agent.id);
    for (const { seq } of mail) store.messages.markRead(seq, turnId);
    return outcome ? relay(store, mail, outcome) : [];
  });
  announce(broker, ...postings);
  return {};
});
