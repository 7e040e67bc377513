// Finds and stores tasks. `lifecycle.ts` decides how they change.

import { type Assignment, brokerOperations, type Task } from "@opal/client";
import { OpalError } from "@opal/core";
import type { AgentRecord } from "@opal/store";
import type { Broker } from "../context.ts";
import type { Peer } from "../state/peer.ts";
import { accepts, advance, type Ending, isFinal, mayControl, type TaskEvent } from "./lifecycle.ts";

export const tasksOf = ({ store }: Broker) => store.tasks<Assignment>();

/** Inside a write: stores the task. */
export function save(broker: Broker, task: Assignment): Assignment {
  tasksOf(broker).put(task, isFinal(task));
  return task;
}

/** Inside a write: advances the task, and stores it if the event had an effect. */
export function applyEvent(broker: Broker, task: Assignment, event: TaskEvent): Assignment {
  const next = advance(task, event);
  return next === task ? task : save(broker, next);
}

/** Tells the bridge and any waiting callers that a task has changed. Call it once the change is on disk. */
export function announceTaskChange({ signals }: Broker): void {
  signals.emit("tasks");
}

export function viewOf(task: Assignment): Task {
  // An outcome counts only once the child is closed and its work is safe.
  const withheld = task.state === "stopping" ? { result: undefined, changes: undefined, warnings: undefined } : {};
  // The schema leaves out what is for the bridge alone.
  return brokerOperations.taskStatus.output.parse({ ...task, ...withheld });
}

/** Returns the end of a task's id from the name of its child, which may be used in place of the id. */
export const idSuffixIn = (ref: string) => /^task-([\da-f]{8})(\.\d+)?(@.+)?$/.exec(ref)?.[1];

/** Finds a task, and throws unless the caller may use it. The human may look at any task, but control none. */
export function findTask(broker: Broker, { caller }: Peer, taskId: string, use: "look" | "control"): Assignment {
  const idEnd = idSuffixIn(taskId);
  const task = idEnd
    ? tasksOf(broker).byIdEnd(idEnd, caller.kind === "human" ? undefined : caller.id)
    : tasksOf(broker).byId(taskId);
  if (!task)
    throw new OpalError("not_found", `There is no task ${JSON.stringify(taskId)}.`, {
      hint: "Give its whole id, or its child's name. `opal task list` shows yours.",
    });
  if (mayControl(caller, task) || (use === "look" && caller.kind === "human")) return task;
  const hint =
    caller.kind === "human" && !isFinal(task)
      ? `To end it, close its child: \`opal agent close ${task.child}\`.`
      : undefined;
  throw new OpalError("forbidden", `Only ${task.owner.name}, who delegated it, controls this task.`, { hint });
}

/** Inside a write: decides how a task ends. Whatever its child has delegated ends with it. */
export function endTask(broker: Broker, task: Assignment, ending: Ending, result: string): Assignment {
  if (!accepts(task, "stop_requested")) return task;
  for (const each of tasksOf(broker).unfinished())
    if (each.parentId === task.id) endTask(broker, each, "cancelled", "The task above it ended.");
  return applyEvent(broker, task, { type: "stop_requested", ending, result });
}

/** Inside a write: cancels the tasks of an owner that was closed. */
export function endTasksOf(broker: Broker, ownerId: string): void {
  for (const task of tasksOf(broker).unfinished())
    if (task.owner.id === ownerId) endTask(broker, task, "cancelled", "Its owner was closed.");
}

/** Sets the alarm for the nearest deadline. */
export function watchTaskDeadlines(broker: Broker): void {
  const running = () =>
    tasksOf(broker)
      .unfinished()
      .filter((task) => accepts(task, "stop_requested"));
  const next = Math.min(...running().map(({ deadlineAt }) => Date.parse(deadlineAt)));
  if (next === Infinity) return;
  broker.alarms.set("tasks", next, async () => {
    await broker.store.write(() => {
      for (const { id, deadlineAt } of running()) {
        const task = Date.parse(deadlineAt) <= broker.now() && tasksOf(broker).byId(id);
        if (task) endTask(broker, task, "timed_out", "Its deadline passed.");
      }
    });
    announceTaskChange(broker);
  });
}

export function requireConsent(broker: Broker, { project, hostId }: AgentRecord): void {
  // The broker of a remote agent has already checked its own human's consent.
  if (hostId || tasksOf(broker).hasConsent(project, "history")) return;
  throw new OpalError(
    "consent_required",
    "This would send the conversation to another vendor or machine, which only the human can allow.",
    {
      hint: `They can, once for this project, by running \`opal consent\` in ${project}.`,
    },
  );
}
