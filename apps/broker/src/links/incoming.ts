import { parseInput } from "@opal/core";
import type { AgentRecord, HostRecord, MessageRecord } from "@opal/store";
import type { Broker } from "../context.ts";
import { nextDue, watchDeadlines } from "../mail/deadlines.ts";
import { announce, closeRequest, isOpenRequest, type Posting } from "../mail/posting.ts";
import { MAX_WAITING } from "../mail/sending.ts";
import { announceTaskChange, tasksOf } from "../tasks/records.ts";
import { receivedFile, storePart } from "./files.ts";
import { batch, type Item, type ItemOf } from "./protocol.ts";
import { bounce, mirror, requireLinked, retire, toLocalId } from "./remote-agents.ts";

interface Arrival {
  broker: Broker;
  host: HostRecord;
  /** The milliseconds to add to a time from that host to get this broker's time. */
  skew: number;
}

function storeMessage(arrival: Arrival, item: ItemOf<"message">, sender: AgentRecord, recipient: AgentRecord): Posting {
  const { broker, host, skew } = arrival;
  const { store, now, breaker, config, signals } = broker;
  const { id, kind, body, inReplyTo, subagent, reason, steer, snapshot } = item;
  const deadline = (item.deadline ?? 0) + skew;
  const timing = kind === "request" && { deadline, dueAt: nextDue(now(), deadline, now()) };
  if (timing) watchDeadlines(broker, timing.dueAt);
  // The sender's broker has already allowed the message. It is counted here too, so that both brokers see a whole loop.
  if (sender.kind === "remote" && recipient.kind !== "human")
    breaker.pass(sender, recipient, true, config().broker.breaker);

  const message = { id, kind, body, subagent, steer, ...timing };
  const request = item.closes && inReplyTo ? store.messages.sentBy(recipient.id, inReplyTo) : undefined;
  let posting: Posting = { recipientId: recipient.id };
  if (request?.recipientId === sender.id && request.answerSeq === null) {
    posting = closeRequest(store, request, message);
  } else {
    store.messages.add({ ...message, senderId: sender.id, recipientId: recipient.id, inReplyTo, reason });
    signals.emit("posting", recipient.id);
  }
  const path = snapshot && receivedFile(broker, host, snapshot);
  if (path) tasksOf(broker).addSnapshot(store.messages.sentBy(sender.id, id)?.seq ?? 0, snapshot.provider, path);
  return posting;
}

function receiveMessage(arrival: Arrival, item: ItemOf<"message">): Posting[] {
  const { broker, host } = arrival;
  const { agents, messages, outbox } = broker.store;
  const sender = agents.everKnown(toLocalId(broker, host, item.from));
  const recipient = agents.byId(toLocalId(broker, host, item.to));
  function refuse(why: string): Posting[] {
    outbox.add(host.id, { type: "refusal", id: item.id, from: toLocalId(broker, host, item.from), why });
    return [];
  }
  if (sender?.hostId !== host.id) return refuse("A machine can speak only for its own agents.");
  if (messages.sentBy(sender.id, item.id)) return [];
  if (!recipient || recipient.hostId || recipient.kind === "system") return refuse("Its recipient has been closed.");
  if (messages.hasWaiting(recipient.id, MAX_WAITING))
    return refuse(`Its recipient has ${MAX_WAITING} unread messages.`);
  return [storeMessage(arrival, item, sender, recipient)];
}

/** Finds the message that an item refers to, provided that its sender or recipient (`party`) is on that host. */
function findMessage(
  { broker, host }: Arrival,
  { id, from }: { id: string; from: string },
  party: "senderId" | "recipientId",
) {
  const message: MessageRecord | undefined = broker.store.messages.sentBy(toLocalId(broker, host, from), id);
  return message && broker.store.agents.everKnown(message[party])?.hostId === host.id ? message : undefined;
}

function apply(arrival: Arrival, item: Item): Posting[] {
  const { broker, host, skew } = arrival;
  const { agents, messages, remoteMemberships } = broker.store;
  switch (item.type) {
    case "message":
      return receiveMessage(arrival, item);
    case "receipt": {
      const sent = findMessage(arrival, item, "recipientId");
      if (sent && item.receipt === "read") messages.markRead(sent.seq, item.turnId ?? undefined);
      if (sent && item.receipt !== "read") messages.move(sent.seq, item.receipt);
      return [];
    }
    case "withdrawal": {
      const got = findMessage(arrival, item, "senderId");
      if (got && (got.receipt === "in_flight" || isOpenRequest(got)))
        messages.close(got.seq, item.expired ? "expired" : "cancelled");
      return [];
    }
    case "refusal": {
      const sent = findMessage(arrival, item, "recipientId");
      return sent ? bounce(broker, sent, item.why) : [];
    }
    case "agents":
      for (const entry of item.entries) {
        if (!mirror(broker, host, entry, skew))
          console.error(`${host.name} claims ${entry.id}, which is not its agent.`);
      }
      return [];
    case "roster": {
      const present = new Set(item.ids);
      const gone = agents.ofHost(host.id).filter(({ id, kind }) => kind === "remote" && !present.has(id));
      return gone.flatMap((agent) => retire(broker, agent, `${agent.name} was closed.`));
    }
    case "stakes":
      remoteMemberships.replace(
        host.id,
        item.stakes.map((stake) => ({ ...stake, agentId: toLocalId(broker, host, stake.agentId) })),
      );
      return [];
    case "part":
      return [];
  }
}

/** Applies a batch from a linked host, whole or not at all. Resolves once it is on disk. */
export async function receive(broker: Broker, host: HostRecord, input: unknown): Promise<void> {
  const { clock, items } = parseInput(batch, input);
  for (const item of items) if (item.type === "part") await storePart(broker, host, item);
  const arrival = { broker, host, skew: broker.now() - clock };
  const postings = await broker.store.write(() => {
    requireLinked(broker, host);
    return items.flatMap((item) => apply(arrival, item));
  });
  announce(broker, ...postings);
  if (!items.some(({ type }) => type === "roster")) return;
  announceTaskChange(broker);
  broker.signals.emit("roster");
}
