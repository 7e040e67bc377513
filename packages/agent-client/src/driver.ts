import type { Env, EventBody, ModelChoice, PermissionPolicy, Question, ToolCall } from "@opal/core";
import type { ProcessTree } from "./process-tree.ts";

export type McpServer = {
  name: string;
  /** The tools of a trusted server run without a permission request. */
  trusted?: boolean | undefined;
} & (
  | { command: string; args: string[]; env: Record<string, string> }
  | { url: string; headers: Record<string, string> }
);

export type TurnOutcome = EventBody<"turn/end" | "turn/error">;

export type DriverEvent =
  | EventBody<"turn/start" | "answer/chunk" | "reasoning/chunk" | "tool/start" | "tool/update" | "plan/update">
  | TurnOutcome;

export interface PermissionRequest {
  call: ToolCall;
  turnId: string | undefined;
  /** Aborted when the agent no longer waits for the answer. */
  withdrawn: AbortSignal;
}

export interface QuestionRequest extends Omit<PermissionRequest, "call"> {
  questions: Question[];
}

export interface StartOptions extends ModelChoice {
  /** The program and its first arguments; the driver adds those of its protocol. */
  command: string[];
  cwd: string;
  /** The agent's whole environment. */
  env: Env;
  /** The vendor's id of a stored session to resume. An agent that has no way to resume begins a new one. */
  resume?: string | undefined;
  /** The resumed session was started outside Opal, so it does not contain `instructions` yet. */
  adopted?: boolean | undefined;
  /** An agent that has a sandbox of its own works in this sandbox mode without asking. */
  sandbox?: "workspace-write" | "none" | undefined;
  instructions?: string | undefined;
  mcpServers: McpServer[];
  /** Sets the vendor's own restrictions. What the vendor then asks about goes to `onPermission` under any policy. */
  permissions: PermissionPolicy;
  /** Redacts secrets in the program's error output, before that output is shortened. */
  conceal?(text: string): string;
  /** Called as soon as the process exists, before it is known to work. */
  onSpawn?(tree: ProcessTree): void;
  /** `turn/start` comes only for a turn that the agent begins by itself. Every turn has exactly one outcome. */
  onEvent(event: DriverEvent, turnId: string | undefined): void;
  /** Resolves with whether the call may run. */
  onPermission(request: PermissionRequest): Promise<boolean>;
  /** Resolves with one answer for each question, or with nothing. Without it, no question is answered. */
  onQuestion?(request: QuestionRequest): Promise<string[] | undefined>;
}

/** A vendor's program, running and holding one session. */
export interface RunningAgent {
  pid: number;
  sessionId: string;
  /** Whether a later process can resume the session. */
  resumable: boolean;
  /** Runs one turn; call it again only after the outcome. A failure is an outcome too, so it never rejects. */
  prompt(text: string, turnId: string, forThisTurn?: ModelChoice): Promise<TurnOutcome>;
  /** Adds text to the running turn. The method is absent if the protocol cannot do that. */
  steer?(text: string): Promise<void>;
  /** Asks the running turn to stop. The agent stays usable. */
  interrupt(): void;
  /** Describes the agent's background commands. The method is absent if the protocol does not report them. */
  backgroundCommands?(): string[];
  /** Ends the program and everything that it started. */
  close(): Promise<void>;
  /** Resolves with the cause once the program has ended. */
  exited: Promise<string>;
}

export type Driver = (options: StartOptions) => Promise<RunningAgent>;
