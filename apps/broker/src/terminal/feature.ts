import type { Feature } from "../context.ts";
import { deliverToTerminals } from "./delivery.ts";
import { followSession } from "./joining.ts";
import { terminal } from "./turns.ts";

export const terminals: Feature = {
  handlers: [terminal, followSession],
  start(broker) {
    return deliverToTerminals(broker);
  },
};
