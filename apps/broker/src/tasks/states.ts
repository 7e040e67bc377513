import { type Assignment, brokerOperations, type Task } from "@opal/client";
import { OpalError } from "@opal/core";
import type { AgentRecord } from "@opal/store";
import type { Broker, Peer } from "../context.ts";

export const tasksOf = ({ store }: Broker) => store.tasks<Assignment>();

export const isFinal = ({ state }: Task) => ["completed", "failed", "cancelled", "timed_out"].includes(state);

/** Inside a write. */
export function save(broker: Broker, task: Assignment): Assignment {
  tasksOf(broker).put(task, isFinal(task));
  return task;
}

/** Tells the bridge and those who wait, once a change is on disk. */
export function changed({ signals }: Broker): void {
  signals.emit("tasks");
}

export function viewOf(task: Assignment): Task {
  // An outcome counts only once the child is closed and its work is safe.
  const withheld = task.state === "stopping" ? { result: undefined, changes: undefined, warnings: undefined } : {};
  // The schema leaves out what is for the bridge alone.
  return brokerOperations.taskStatus.output.parse({ ...task, ...withheld });
}

/** A child is named after the end of its task's id, and that name will do for the id. */
export const idEndIn = (ref: string) => /^task-([\da-f]{8})(\.\d+)?(@.+)?$/.exec(ref)?.[1];

/** A task of the caller's. The human may look at any, and control none. */
export function ownTask(broker: Broker, { caller }: Peer, taskId: string, use: "look" | "control"): Assignment {
  const idEnd = idEndIn(taskId);
  const task = idEnd
    ? tasksOf(broker).byIdEnd(idEnd, caller.kind === "human" ? undefined : caller.id)
    : tasksOf(broker).byId(taskId);
  if (!task)
    throw new OpalError("not_found", `There is no task ${JSON.stringify(taskId)}.`, {
      hint: "Give its whole id, or its child's name. `opal task list` shows yours.",
    });
  if (task.owner.id === caller.id || (use === "look" && caller.kind === "human")) return task;
  const hint =
    caller.kind === "human" && !isFinal(task)
      ? `To end it, close its child: \`opal agent close ${task.child}\`.`
      : undefined;
  throw new OpalError("forbidden", `Only ${task.owner.name}, who delegated it, controls this task.`, { hint });
}

/** Inside a write: decides how a task ends. Whatever its child has delegated ends with it. */
export function end(
  broker: Broker,
  task: Assignment,
  ending: NonNullable<Assignment["ending"]>,
  result: string,
): Assignment {
  if (isFinal(task) || task.state === "stopping") return task;
  for (const each of tasksOf(broker).unfinished())
    if (each.parentId === task.id) end(broker, each, "cancelled", "The task above it ended.");
  return save(broker, { ...task, state: "stopping", question: undefined, ending, result });
}

/** Inside a write. */
export function endTasksOf(broker: Broker, ownerId: string): void {
  for (const task of tasksOf(broker).unfinished())
    if (task.owner.id === ownerId) end(broker, task, "cancelled", "Its owner was closed.");
}

/** Sets the alarm for the nearest deadline. */
export function watchTaskDeadlines(broker: Broker): void {
  const running = () =>
    tasksOf(broker)
      .unfinished()
      .filter(({ state }) => state !== "stopping");
  const next = Math.min(...running().map(({ deadlineAt }) => Date.parse(deadlineAt)));
  if (next === Infinity) return;
  broker.alarms.set("tasks", next, async () => {
    await broker.store.write(() => {
      for (const { id, deadlineAt } of running()) {
        const task = Date.parse(deadlineAt) <= broker.now() && tasksOf(broker).byId(id);
        if (task) end(broker, task, "timed_out", "Its deadline passed.");
      }
    });
    changed(broker);
  });
}

export function requireConsent(broker: Broker, { project, hostId }: AgentRecord): void {
  // An agent of a linked host has been held to its own human's consent.
  if (hostId || tasksOf(broker).hasConsent(project)) return;
  throw new OpalError(
    "consent_required",
    "This would send the conversation to another vendor or machine, which only the human can allow.",
    {
      hint: `They can, once for this project, by running \`opal consent\` in ${project}.`,
    },
  );
}
