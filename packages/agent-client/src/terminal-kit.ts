import type { Env } from "@opal/core";
import type { ProcessRef } from "@opal/platform";
import type { Drafts } from "./settings/drafts.ts";

/** What a vendor's `wake` needs. It is stored by the broker. */
export type Channel = Record<string, string>;

export type TerminalEvent =
  | { moment: "session-start" | "session-end" }
  | { moment: "turn-start" | "permission"; text: string }
  | { moment: "tool-end"; files: string[]; subagent: boolean }
  /** With `pauses`, its channel delivers nothing until the user has taken another turn. */
  | { moment: "turn-end"; outcome: "answer" | "failure" | "interrupted"; text: string; pauses?: boolean | undefined };

/** What one run of a hook has learned. */
export interface Sighting {
  event: TerminalEvent;
  sessionId: string;
  /** The session has just replaced another in the same terminal, and not by being resumed. */
  fresh?: boolean | undefined;
  /** A script runs it, and would take the answer to mail for the answer to its own prompt. */
  headless?: boolean | undefined;
  cwd: string;
  turnId?: string | undefined;
  transcript?: string | undefined;
  model?: string | undefined;
  effort?: string | undefined;
  channel?: Channel | undefined;
}

export interface TerminalReport extends Sighting {
  provider: string;
  process: ProcessRef;
  credential?: string | undefined;
  /** Its process is of a kind that can serve many sessions, but shows one at a time. */
  sole?: boolean | undefined;
}

/** What Opal adds to an agent. */
export interface Additions {
  /** Run with a hook's payload on its input. */
  hook: [node: string, script: string, ...args: string[]];
  /** `variables` must reach the server from the agent's environment, where they are set. */
  server: { name: string; command: string; args: string[]; variables: string[] };
}

/** How one vendor's own terminal UI joins Opal, and is reached. */
export interface TerminalKit {
  /** Whether the process is one terminal's own, and not a server that terminals share. */
  showsOneSession?(pid: number): boolean;
  /** The folder of its settings; its skills lie in `skills/` there. */
  home(env: Env): string;
  install(drafts: Drafts, additions: Additions, env: Env): void;
  uninstall(drafts: Drafts, additions: Additions, env: Env): void;
  /** Arguments that add the same for one run, as far as arguments can. */
  arguments?(additions: Additions, env: Env): string[];
  /** The ids of the sessions that are open now. */
  openSessions?(env: Env): string[];
  /** Nothing for a payload of no interest. */
  read(payload: Record<string, unknown>, env: Env): Sighting | undefined;
  /** The output of a hook that needs no broker. */
  answerAlone?(payload: Record<string, unknown>): string | undefined;
  /** Starts a turn. `refused` means that nothing was delivered; `sent` confirms nothing. `locate` finds the vendor's program. */
  wake?(channel: Channel, sessionId: string, text: string, locate: (env: Env) => string[]): Promise<"sent" | "refused">;
  /** For an agent whose hooks do not tell of every turn's end. */
  isIdle?(channel: Channel): boolean;
  watchIdle?(channel: Channel, onChange: () => void): (() => void) | undefined;
}

/** Marks Opal's hooks in the settings. */
export const HOOKS_NAME = "broker";

export const textIn = (value: unknown) => (typeof value === "string" ? value : undefined);

/** The fields that every vendor's payload has. */
export function sighting(payload: Record<string, unknown>, event: TerminalEvent | undefined): Sighting | undefined {
  const [sessionId, cwd] = [textIn(payload.session_id), textIn(payload.cwd)];
  return event && sessionId && cwd
    ? { event, sessionId, cwd, transcript: textIn(payload.transcript_path), model: textIn(payload.model) }
    : undefined;
}
