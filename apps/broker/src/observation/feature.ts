import type { Feature } from "../context.ts";
import { awaitChange, journal } from "./journal.ts";
import { observeActivity, record } from "./recording.ts";
import { subscribe, subscriptionList, unsubscribe } from "./subscribing.ts";

export const observation: Feature = {
  handlers: [journal, subscriptionList, unsubscribe, record, awaitChange],
  handlersNeedingBridge: [subscribe],
  start(broker) {
    observeActivity(broker);
  },
};
