import type { Feature } from "../context.ts";
import { watchDeadlines } from "./deadlines.ts";
import { cancel, messageList, receipt } from "./receipts.ts";
import { claim, inbox, settle } from "./receiving.ts";
import { send, undoStop } from "./sending.ts";

export const mail: Feature = {
  handlers: [cancel, claim, settle, undoStop, messageList],
  handlersNeedingBridge: [send, receipt, inbox],
  start(broker) {
    watchDeadlines(broker);
  },
};
