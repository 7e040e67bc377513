import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { type Assignment, bridgeWantedFile, brokerOperations, haltFile, startDaemon } from "@opal/client";
import { addUsage, clip, HUMAN, type InputOf, OpalError, quoted } from "@opal/core";
import { type Broker, implement, type Peer } from "../context.ts";
import { announce, type Posting, postNotice } from "../mail/posting.ts";
import { outcomeNotice } from "./results.ts";
import { changed, end, isFinal, save, tasksOf } from "./states.ts";

const MAX_RESULT_LENGTH = 60_000;
/** A bridge that dies at once must not be started again without pause. */
const RESTART_MS = 1000;

type Report = InputOf<typeof brokerOperations.reportTask>;

/** The bridge's hold on the tasks lasts as long as its connection. */
const leases = new WeakMap<Peer, { released: boolean }>();

function grant(broker: Broker, peer: Peer) {
  const { signals, alarms, now, home } = broker;
  const lease = { released: false };
  const tell = () => peer.notify("mail");
  leases.set(peer, lease);
  signals.on("tasks", tell);
  peer.closed.addEventListener("abort", () => {
    signals.off("tasks", tell);
    // It died with work in hand, and an owner who waits to be woken would not start another.
    alarms.set("bridge", now() + RESTART_MS, () => {
      if (lease.released || !tasksOf(broker).unfinished().length || existsSync(haltFile(home))) return;
      if (!existsSync(bridgeWantedFile(home))) return;
      startDaemon("bridge", process.env).catch(console.error);
    });
  });
  return lease;
}

export const leaseTasks = implement(brokerOperations.leaseTasks, (broker, { release }) => {
  const { peer } = broker;
  if (peer.isIdentified) throw new OpalError("forbidden", "Only the bridge takes tasks.");
  const lease = leases.get(peer) ?? grant(broker, peer);
  if (release) lease.released = true;
  return { tasks: tasksOf(broker).unfinished() };
});

/** A child that has ended its turn is not done while its own tasks run, or their results wait for it. */
function hasMoreToDo(broker: Broker, { id, childId = "" }: Assignment): boolean {
  const { messages } = broker.store;
  const delegating = tasksOf(broker)
    .unfinished()
    .some(({ parentId }) => parentId === id);
  return delegating || messages.hasWaiting(childId, 1) || [...messages.unread(childId, "accepted")].length > 0;
}

/** Inside a write. */
function apply(
  broker: Broker,
  known: Assignment,
  { facts, usage, question, permission, outcome, finished }: Report,
  postings: Posting[],
): Assignment {
  const { store } = broker;
  const provider = facts?.provider ?? known.provider;
  const task = {
    ...known,
    ...facts,
    provider,
    // Another vendor has other models.
    model: provider === known.provider ? known.model : undefined,
    usage: usage ? addUsage(known.earlierUsage, usage) : known.usage,
  };
  const tellOwner = (text: string) => {
    const posting = postNotice(store, task.owner.id, text);
    postings.push(posting);
    task.noticeSeq = posting.seq;
  };
  if (task.state === "stopping") {
    if (!finished) return save(broker, task);
    const { changes, denied, warnings } = finished;
    Object.assign(task, { state: task.ending, changes, denied, warnings });
    tellOwner(outcomeNotice(task, Boolean(store.agents.everKnown(task.owner.id)?.hostId)));
    return save(broker, task);
  }
  if (task.state === "queued" && task.childId) task.state = "working";
  if (question === null) Object.assign(task, { state: "working", question: undefined });
  if (question && question.id !== task.questionId) {
    Object.assign(task, {
      state: "awaiting_answer",
      question: question.texts,
      questionId: question.id,
      answers: undefined,
    });
    tellOwner(
      `Task ${task.id} has a question. Answer it with opal_task, action respond.\n${quoted(question.texts.join("\n"))}`,
    );
  }
  if (permission) {
    store.replays.once({ scope: task.id, operation: "permission", id: permission.id }, {}, () => {
      const command = `opal agent approve ${task.child} ${permission.id} [--deny]`;
      postings.push(
        postNotice(
          store,
          HUMAN.id,
          `${task.child}, at work for ${task.owner.name}, waits for your permission:\n${quoted(permission.title)}\n${command}`,
        ),
      );
      return {};
    });
  }
  save(broker, task);
  if (!outcome || (outcome.state === "completed" && hasMoreToDo(broker, task))) return task;
  if (outcome.state === "failed" && existsSync(haltFile(broker.home)))
    return end(broker, task, "cancelled", "The human ran `opal stop`.");
  return end(broker, task, outcome.state, clip(outcome.text, MAX_RESULT_LENGTH));
}

export const reportTask = implement(brokerOperations.reportTask, async (broker, report) => {
  if (!leases.has(broker.peer))
    throw new OpalError("forbidden", "Only the connection that holds the lease reports on tasks.");
  const postings: Posting[] = [];
  const { task, differs } = await broker.store.write(() => {
    const known = tasksOf(broker).byId(report.taskId);
    if (!known) throw new OpalError("not_found", `There is no task ${report.taskId}.`);
    const next = isFinal(known) || known.round !== report.round ? known : apply(broker, known, report, postings);
    return { task: next, differs: !isDeepStrictEqual(JSON.parse(JSON.stringify(next)), known) };
  });
  // First, so that an owner who is waiting takes the notice before it can wake them.
  if (differs) changed(broker);
  announce(broker, ...postings);
  return task;
});
