import { implementer } from "@opal/core";
import type { Bridge } from "../context.ts";
import type { Roster } from "./roster.ts";

/** What the handler of an operation receives, beside its input. */
export interface RequestContext extends Bridge {
  roster: Roster;
  /** This signal aborts when the client disconnects or its token expires. */
  disconnected: AbortSignal;
}

export const implement = implementer<RequestContext>();
