import {
  asId,
  asObject,
  asString,
  type EntryBody,
  type JsonObject,
  type PlanStep,
  planStep,
  textOf,
  textPart,
} from "@opal/session/for-vendors";

interface Task {
  /** The task's number, which is known once `TaskCreate` has answered. */
  number?: string | undefined;
  step: PlanStep;
}

/** Turns Claude Code's changes to single tasks into calls that write the whole task list, as other agents do. */
export class TaskList {
  #tasks: Task[] = [];
  readonly #calls = new Map<string, { task: Task; before: PlanStep | undefined; details: JsonObject }>();

  follow(entry: EntryBody): void {
    if (entry.type === "result") this.#settle(entry);
    if (entry.type !== "call" || entry.tool.kind !== "unknown") return;
    const { taskId, subject, status, activeForm: _, ...details } = asObject(entry.tool.input);
    const text = asString(subject);
    if (entry.tool.name === "TaskCreate" && text) {
      // As in Claude Code, a new task starts a new list if all earlier tasks are done.
      if (this.#tasks.every(({ step }) => step.status === "completed")) this.#tasks = [];
      const task = { step: planStep(text, status) };
      this.#tasks.push(task);
      this.#calls.set(entry.id, { task, before: undefined, details });
    } else {
      const task =
        entry.tool.name === "TaskUpdate" && this.#tasks.find(({ number }) => number && number === asId(taskId));
      if (!task || !(text || status)) return;
      this.#calls.set(entry.id, { task, before: task.step, details });
      if (status === "deleted") this.#remove(task);
      else task.step = planStep(text ?? task.step.text, status ?? task.step.status);
    }
    entry.tool = { kind: "plan", steps: this.#tasks.map(({ step }) => step) };
  }

  #settle({ id, outcome }: Extract<EntryBody, { type: "result" }>): void {
    const call = this.#calls.get(id);
    if (!call) return;
    this.#calls.delete(id);
    const { task, before, details } = call;
    task.number ??= /#(\w+)/.exec(textOf(outcome.parts))?.[1];
    if (outcome.failed && before) task.step = before;
    else if (outcome.failed) this.#remove(task);
    // A step has no place for a description, an owner or a dependency.
    else if (Object.keys(details).length) outcome.parts.push(textPart(JSON.stringify(details)));
  }

  #remove(task: Task): void {
    this.#tasks = this.#tasks.filter((each) => each !== task);
  }
}
