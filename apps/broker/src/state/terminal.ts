import type { Channel } from "@opal/agent-client";
import type { ProcessRef } from "@opal/platform";

/** An agent's own terminal UI, as its hooks have described it. */
export interface Terminal {
  provider: string;
  sessionId: string;
  /** The vendor's process, which may serve other sessions too. */
  process: ProcessRef;
  state: "idle" | "busy" | "awaiting_input";
  /** How to wake the terminal, if that is possible. */
  channel?: Channel | undefined;
  /** Whether the channel delivers nothing until the user has taken another turn. */
  paused?: boolean | undefined;
  transcript?: string | undefined;
  /** The running turn, and the mail that started it. */
  turn?: { id: string; seqs: number[] } | undefined;
  /** The last turn and the requests that it answered. A hook of the user's can send the agent back into it. */
  ended?: { id: string; answered: number[] } | undefined;
  /** When mail was last put into the channel, until a turn has shown that it arrived. */
  injectedAt?: number | undefined;
}

/** Agents cut what a hook adds at about 10,000 characters. Longer mail waits for a turn, or the inbox, of its own. */
export const MAX_CONTEXT_LENGTH = 8000;
