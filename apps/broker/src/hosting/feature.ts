import type { Feature } from "../context.ts";
import { attach, detach, report } from "./attachment.ts";

export const hosting: Feature = {
  handlers: [attach, report, detach],
};
