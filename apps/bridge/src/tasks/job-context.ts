// What the steps of a job share: the task as it stands, and the means to take a step only once across restarts.
import type { Assignment, Surroundings } from "@opal/client";
import type { Resident } from "../agents/resident.ts";
import type { Roster } from "../agents/roster.ts";
import { prepareExtras } from "../agents/turn-extras.ts";
import type { Bridge } from "../context.ts";
import type { Report } from "./turn-reports.ts";

/** How often an agent is asked to go on after a restart of the bridge has cut its turn off. */
export const MAX_RESUMPTIONS = 2;

export interface JobContext {
  /** The bridge, with the task's environment. */
  bridge: Bridge;
  roster: Roster;
  surroundings?: Surroundings | undefined;
  /** Aborts when the task or the bridge is stopping. */
  stopped: AbortSignal;
  task(): Assignment;
  /** Waits for the broker if it is down. In a bridge that is stopping, it never returns. */
  report(report: Report): Promise<void>;
  childReport(child: Resident): Report;
  hasSubtasks(taskId: string): boolean;
  notifyChange(): void;
  /** Resolves when there has been a change since the last call. Only one step may wait at a time. */
  untilChange(): Promise<void>;
}

/** Queues a prompt, unless the agent has had one with this id. Returns the id of its turn. */
export async function promptOnce(
  { store, now }: Bridge,
  agent: Resident,
  id: string,
  text: string,
  options: Parameters<typeof prepareExtras>[0] = {},
): Promise<string> {
  const extras = await prepareExtras(options, now());
  const { turnId } = await store.write(() =>
    store.replays.once({ scope: agent.id, operation: "task", id }, {}, () =>
      agent.turns.enqueue({ origin: "prompt", text }, extras),
    ),
  );
  agent.turns.wake();
  return turnId;
}

const keyOf = ({ task }: JobContext, id: string) => ({ scope: task().id, operation: "task step", id });

/** The stored result of one of the task's steps, if this bridge or an earlier one has finished it. */
export function storedStep<Result>(context: JobContext, id: string): Result | undefined {
  return context.bridge.store.replays.find<Result>(keyOf(context, id), {});
}

/** Takes a step and stores its result, unless a result is stored already. */
export async function stepOnce<Result extends object>(
  context: JobContext,
  id: string,
  step: () => Promise<Result>,
): Promise<Result> {
  const { store } = context.bridge;
  const result = storedStep<Result>(context, id) ?? (await step());
  // A step that was cut short has no result, whatever it returned.
  context.stopped.throwIfAborted();
  return store.write(() => store.replays.once(keyOf(context, id), {}, () => result));
}
