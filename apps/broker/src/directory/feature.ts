import type { Feature } from "../context.ts";
import { hello } from "./attestation.ts";
import { who } from "./listing.ts";
import { profile } from "./profile.ts";

export const directory: Feature = {
  handlers: [hello, profile],
  handlersNeedingBridge: [who],
};
