import type { Feature } from "../context.ts";
import { handoffPreview, handoffSend } from "./sending.ts";
import { handoffAccept } from "./sessions.ts";

export const handoffs: Feature = {
  handlers: [handoffPreview],
  handlersNeedingBridge: [handoffSend, handoffAccept],
};
