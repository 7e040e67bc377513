import type { Env } from "@opal/core";
import type { Additions, Channel } from "./hooks.ts";

/** How Opal starts, watches and wakes one vendor's own terminal UI. A vendor leaves out what it cannot do. */
export interface VendorTerminal {
  /** The command-line arguments that add Opal's hooks and MCP server for one run. */
  arguments?(additions: Additions, env: Env): string[];
  /** The ids of the sessions that are open now. */
  openSessions?(env: Env): string[];
  /** Whether the agent's process belongs to one terminal, and is not a server that several terminals share. */
  showsOneSession?(pid: number): boolean;
  /**
   * Starts a turn with this text. `refused` means that nothing was delivered, and `sent` that it may have been.
   * `locate` finds the vendor's program.
   */
  wake?(channel: Channel, sessionId: string, text: string, locate: (env: Env) => string[]): Promise<"sent" | "refused">;
  /** Whether the terminal is idle now. Only an agent whose hooks miss the end of some turns needs this. */
  isIdle?(channel: Channel): boolean;
  /** Calls `onChange` whenever `isIdle` may have changed. Returns a function that stops watching. */
  watchIdle?(channel: Channel, onChange: () => void): (() => void) | undefined;
}
