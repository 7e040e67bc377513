import { once } from "node:events";
import { type Assignment, brokerOperations, type Task } from "@opal/client";
import { clip, OpalError } from "@opal/core";
import { type Broker, implement } from "../context.ts";
import type { Peer } from "../state/peer.ts";
import { accepts, isFinal } from "./lifecycle.ts";
import { announceTaskChange, applyEvent, endTask, findTask, tasksOf, viewOf } from "./records.ts";
import { startBridgeForRemoteOwner } from "./remote-owners.ts";

/**
 * Returns the task, after waiting up to `waitMs` for it to end or ask. An owner who learns of either here is not woken
 * for it.
 */
export async function awaitTask(broker: Broker, peer: Peer, taskId: string, waitMs: number): Promise<Task> {
  const { store, signals, presence } = broker;
  let task = findTask(broker, peer, taskId, "look");
  const over = new AbortController();
  const giveUp = () => over.abort();
  const timer = setTimeout(giveUp, waitMs);
  peer.closed.addEventListener("abort", giveUp);
  while (waitMs && !isFinal(task) && task.state !== "awaiting_answer" && !over.signal.aborted) {
    await once(signals, "tasks", { signal: over.signal }).catch(() => {});
    task = findTask(broker, peer, taskId, "look");
  }
  clearTimeout(timer);
  peer.closed.removeEventListener("abort", giveUp);
  const { noticeSeq, owner, childId } = task;
  if (noticeSeq && owner.id === peer.caller.id && !peer.closed.aborted)
    await store.write(() => store.messages.markRead(noticeSeq));
  const asking = task.state === "working" && childId && presence.stateOf(childId) === "awaiting_input";
  // An agent reads this, so it must not name the command that gives the permission.
  const note = asking ? "It waits for the human's permission. The request is in the human's inbox." : undefined;
  return { ...viewOf(task), note };
}

export const taskStatus = implement(brokerOperations.taskStatus, (broker, { taskId, waitMs }) =>
  awaitTask(broker, broker.peer, taskId, waitMs),
);

export const taskList = implement(brokerOperations.taskList, (broker) => {
  const { id, kind } = broker.peer.caller;
  const tasks = tasksOf(broker).latest(kind === "human" ? undefined : id);
  const brief = (task: Assignment) => ({
    ...viewOf(task),
    mission: clip(task.mission, 200),
    result: undefined,
    denied: undefined,
  });
  return { tasks: tasks.map(brief) };
});

export const taskRespond = implement(brokerOperations.taskRespond, async (broker, { id, ...content }) => {
  const { store, peer } = broker;
  const { taskId, answers } = content;
  await store.write(() =>
    store.replays.once({ scope: peer.caller.id, operation: "taskRespond", id }, content, () => {
      const task = findTask(broker, peer, taskId, "control");
      if (!accepts(task, "question_answered") || !task.question)
        throw new OpalError("conflict", "The task has no open question.", {
          hint: "`opal task status` shows its state.",
        });
      if (answers.length !== task.question.length)
        throw new OpalError("invalid_input", `answers: must be ${task.question.length}, one for each question`);
      applyEvent(broker, task, { type: "question_answered", answers });
      return {};
    }),
  );
  announceTaskChange(broker);
  return awaitTask(broker, peer, taskId, 0);
});

export const taskCancel = implement(brokerOperations.taskCancel, async (broker, { taskId, waitMs }) => {
  const { store, peer } = broker;
  await store.write(() =>
    endTask(broker, findTask(broker, peer, taskId, "control"), "cancelled", "Its owner cancelled it."),
  );
  announceTaskChange(broker);
  startBridgeForRemoteOwner(broker, peer.caller);
  return awaitTask(broker, peer, taskId, waitMs);
});

export const taskAck = implement(brokerOperations.taskAck, async (broker, { taskId }) => {
  const { store, peer } = broker;
  await store.write(() => {
    const task = findTask(broker, peer, taskId, "control");
    if (!accepts(task, "acknowledged"))
      throw new OpalError("conflict", "The task has not ended.", { hint: "Wait for it, or cancel it." });
    applyEvent(broker, task, { type: "acknowledged" });
  });
  return awaitTask(broker, peer, taskId, 0);
});
