import type { Turns } from "@opal/agent-client/for-vendors";
import type { BackgroundTask, SystemEvent } from "./protocol.ts";

/** This variable makes Claude Code say when it has nothing left to do. */
export const STATE_EVENTS = { CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS: "1" };

/** Subagents and workflows end by themselves and then report. A command or a monitor may run for ever. */
const reportsBack = ({ task_type }: BackgroundTask) => /agent|workflow/.test(task_type);

/**
 * Follows what Claude Code runs in the background. Claude Code gives a result while a subagent still works, and takes
 * another turn for its report. To Opal all that is one turn, which lasts until Claude Code says that it is idle.
 */
export class BackgroundWork {
  readonly #turns: Turns;
  #tasks: BackgroundTask[] = [];
  /** A subagent's report is expected. This stays set until Claude Code is idle, because the list of tasks empties before the turn that reports. */
  #reportDue = false;
  /** The postponed call that ends the turn with the outcome of its latest result. */
  #heldEnding: (() => void) | undefined;
  #interrupted = false;

  constructor(turns: Turns) {
    this.#turns = turns;
  }

  /** Describes the commands that are running, for which no turn waits. */
  get commands(): string[] {
    return this.#tasks.filter((task) => !reportsBack(task)).map(({ description }) => description);
  }

  observe(event: SystemEvent): void {
    if (event.subtype === "background_tasks_changed") {
      this.#tasks = event.tasks ?? [];
      this.#reportDue ||= this.#tasks.some(reportsBack);
    }
    if (event.subtype === "session_state_changed" && event.state === "idle") {
      this.#reportDue = false;
      this.release();
    }
    if (!event.tool_use_id || !this.#turns.running) return;
    // These are the only events while the turn waits, so they keep the turn from being stopped for silence.
    if (event.subtype === "task_progress") this.#turns.updateTool(event.tool_use_id, "running", event.description);
    if (event.subtype === "task_notification" && this.#reportDue)
      this.#turns.updateTool(event.tool_use_id, event.status === "completed" ? "completed" : "failed", event.summary);
  }

  /** Ends a turn that has succeeded so far: now, or once the subagents have reported. */
  endWhenReported(ending: () => void): void {
    this.#heldEnding = ending;
    if (!this.#reportDue) this.release();
  }

  /** An interrupt stops the subagents. If Claude Code was only waiting for them, it gives no further result. */
  noteInterrupt(): void {
    this.#interrupted = this.#reportDue;
  }

  /** Stops waiting. Call it whenever the turn is over for another reason. */
  release(): void {
    const ending = this.#heldEnding;
    if (ending && this.#interrupted) this.#turns.end("interrupted");
    else ending?.();
    this.#heldEnding = undefined;
    this.#interrupted = false;
  }
}
