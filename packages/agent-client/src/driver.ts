import type { Env, EventBody, ModelChoice, PermissionPolicy, Question, ToolCall } from "@opal/core";
import type { ProcessTree } from "./process-tree.ts";

export type McpServer = {
  name: string;
  /** Its tools run without a permission request. */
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
  /** The vendor's id of a stored session to go on with. An agent that has no way to resume begins a new one. */
  resume?: string | undefined;
  /** That session was begun elsewhere, so it does not hold the instructions. */
  adopted?: boolean | undefined;
  /** Lets an agent that has a sandbox work in this one without asking. */
  sandbox?: "workspace-write" | "none" | undefined;
  instructions?: string | undefined;
  mcpServers: McpServer[];
  /** Sets the vendor's own restrictions. What the vendor then asks about goes to `onPermission` under any policy. */
  permissions: PermissionPolicy;
  /** Takes secrets out of the program's last words, before those are shortened. */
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
  /** Whether a later process can go on with the session. */
  resumable: boolean;
  /** Runs one turn; call it again only after the outcome. A failure is an outcome too, so it never rejects. */
  prompt(text: string, turnId: string, forThisTurn?: ModelChoice): Promise<TurnOutcome>;
  /** Adds to the running turn. Absent where the protocol has no way to. */
  steer?(text: string): Promise<void>;
  /** Asks the running turn to stop. The agent stays usable. */
  interrupt(): void;
  /** Describes the commands that it has left running in the background. Absent where the protocol does not tell. */
  backgroundCommands?(): string[];
  /** Ends the program and everything that it started. */
  close(): Promise<void>;
  /** Resolves with the cause once the program has ended. */
  exited: Promise<string>;
}

export type Driver = (options: StartOptions) => Promise<RunningAgent>;
