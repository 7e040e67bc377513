import { type EntryBody, textPart } from "./entries.ts";
import type { Report } from "./report.ts";

const BEGAN = "Plan mode began: the user wants a plan, and no change to any file until they approve one.";
const ENDED = "Plan mode ended: changes may be made again.";

/**
 * Plan mode is a permission of the source agent and cannot be translated. This class tells the model in words what the
 * mode asks of it.
 */
export class PlanMode {
  #on = false;

  /** Returns a note for the model if the mode has changed. */
  set(on: boolean): EntryBody[] {
    if (on === this.#on) return [];
    this.#on = on;
    return [{ type: "context", parts: [textPart(on ? BEGAN : ENDED)] }];
  }

  finish(report: Report): void {
    if (!this.#on) return;
    report.lose("plan_mode");
    report.warn("The session was in plan mode. The model is told so, but only the other agent's own mode enforces it.");
  }
}
