import { randomUUID } from "node:crypto";
import { brokerOperations } from "@opal/client";
import { OpalError } from "@opal/core";
import type { AgentRecord, SubscriptionRecord } from "@opal/store";
import { inWords, titleOf, vendorNames, vendors } from "@opal/vendors";
import { type Broker, implement } from "../context.ts";
import { projectOf, T3_PROVIDER } from "../directory/listing.ts";
import { resolveObserved } from "./journal.ts";

const MAX_EACH = 16;
const MAX_IN_ALL = 128;

function describe(subscription: SubscriptionRecord) {
  const { id, subscriberId, subscriberName, events, agentId, agentName, path, once, expiresAt } = subscription;
  return {
    id,
    subscriber: { id: subscriberId, name: subscriberName },
    events,
    once,
    agent: agentId && agentName ? { id: agentId, name: agentName } : undefined,
    path: path ?? undefined,
    expiresAt: new Date(expiresAt).toISOString(),
  };
}

function visibleTo({ store }: Broker, { id, kind }: AgentRecord): SubscriptionRecord[] {
  return store.subscriptions.live().filter(({ subscriberId }) => kind === "human" || subscriberId === id);
}

/** Refuses a subscription to an agent that reports no activity. */
function requireSource({ store }: Broker, { id, name, kind, provider }: AgentRecord): void {
  if (kind === "resident" || provider === T3_PROVIDER || vendors.get(provider)?.terminal || store.journals.lastSeq(id))
    return;
  throw new OpalError("unsupported", `${name} does not report what it does.`, {
    hint: `The bridge's agents and T3 Code's do, and the terminals of ${inWords(vendorNames(({ terminal }) => terminal).map(titleOf), "and")}.`,
  });
}

function requireRoom({ store }: Broker, caller: AgentRecord): void {
  const live = store.subscriptions.live();
  const hint = "End one, or wait until one expires. `opal observe list` shows them.";
  if (live.filter(({ subscriberId }) => subscriberId === caller.id).length >= MAX_EACH)
    throw new OpalError("capacity_exceeded", `You have ${MAX_EACH} subscriptions.`, { hint });
  if (live.length >= MAX_IN_ALL)
    throw new OpalError("capacity_exceeded", `The broker has ${MAX_IN_ALL} subscriptions.`, { hint });
}

export const subscribe = implement(brokerOperations.subscribe, (broker, { id, ...content }) => {
  const { store, peer, now } = broker;
  const { caller } = peer;
  const events = [...new Set(content.events)];
  if (content.path && !events.some((event) => event.startsWith("file_")))
    throw new OpalError("invalid_input", "path: applies only to file_written and file_collision");
  return store.write(() =>
    store.replays.once({ scope: caller.id, operation: "subscribe", id }, content, () => {
      const agent = content.agent === undefined ? undefined : resolveObserved(broker, peer, content.agent);
      if (agent?.id === caller.id && !events.includes("file_collision"))
        throw new OpalError("invalid_input", "agent: is yourself, and of your own work you hear only file_collision");
      if (agent) requireSource(broker, agent);
      requireRoom(broker, caller);
      const subscription = {
        id: randomUUID(),
        subscriberId: caller.id,
        subscriberName: caller.name,
        events,
        once: content.once,
        agentId: agent?.id ?? null,
        agentName: agent?.name ?? null,
        path: content.path ?? null,
        project: agent?.project ?? projectOf(peer) ?? null,
        expiresAt: now() + content.ttlSeconds * 1000,
      };
      store.subscriptions.add(subscription);
      return describe(subscription);
    }),
  );
});

export const subscriptionList = implement(brokerOperations.subscriptionList, (broker) => ({
  subscriptions: visibleTo(broker, broker.peer.caller).map(describe),
}));

export const unsubscribe = implement(brokerOperations.unsubscribe, (broker, { id, subscriptionId }) => {
  const { store } = broker;
  const { caller } = broker.peer;
  return store.write(() =>
    store.replays.once({ scope: caller.id, operation: "unsubscribe", id }, { subscriptionId }, () => {
      if (!visibleTo(broker, caller).some((each) => each.id === subscriptionId)) {
        throw new OpalError("not_found", `You have no subscription with the id ${JSON.stringify(subscriptionId)}.`, {
          hint: "It may have expired. `opal observe list` shows those in force.",
        });
      }
      store.subscriptions.remove(subscriptionId);
      return {};
    }),
  );
});
