import { existsSync } from "node:fs";
import { type Assignment, brokerOperations, haltFile } from "@opal/client";
import {
  type InputOf,
  inRepository,
  loadConfig,
  newId,
  OpalError,
  type PermissionPolicy,
  permissionPolicy,
} from "@opal/core";
import type { AgentRecord } from "@opal/store";
import { resolveProvider } from "@opal/vendors";
import { type Broker, implement, type Peer } from "../context.ts";
import { isPerson } from "../directory/listing.ts";
import { awaitTask } from "./control.ts";
import { standingOf, summonBridge } from "./guests.ts";
import { changed, isFinal, ownTask, requireConsent, save, tasksOf } from "./states.ts";
import { currentFolder, storeSurroundings } from "./surroundings.ts";

const LIMITS = { depth: 3, perOwner: 16, overall: 48, earlierMissions: 8 };
const NO_USAGE = { inputTokens: 0, cachedInputTokens: 0, outputTokens: 0 };

type Order = Omit<InputOf<typeof brokerOperations.delegate>, "id" | "waitMs" | "withSession"> & {
  history?: string | undefined;
};

const lesser = (a: PermissionPolicy, b: PermissionPolicy) =>
  permissionPolicy.options.indexOf(a) < permissionPolicy.options.indexOf(b) ? a : b;

/** Throws unless the owner may have one more child at work. Returns the task that the owner is itself the child of. */
export function admit(broker: Broker, owner: AgentRecord): Assignment | undefined {
  if (isPerson(owner)) {
    throw new OpalError("forbidden", "A task needs an agent to own it, and this terminal has no agent identity.", {
      hint: "Get one with `opal run --name NAME -- opal delegate …`, or use `opal ask PROVIDER TEXT`.",
    });
  }
  if (existsSync(haltFile(broker.home)))
    throw new OpalError("forbidden", "The human has run `opal stop`.", {
      hint: "They can undo that with `opal stop --undo`.",
    });
  const open = tasksOf(broker).unfinished();
  const parent = open.find(({ childId }) => childId === owner.id);
  if (parent?.state === "stopping")
    throw new OpalError("conflict", "Your own task is ending.", { hint: "End your turn with what you have." });
  const exceeded =
    ((parent?.depth ?? 0) >= LIMITS.depth && `Tasks may be nested ${LIMITS.depth} deep.`) ||
    (open.filter((task) => task.owner.id === owner.id).length >= LIMITS.perOwner &&
      `An agent may have ${LIMITS.perOwner} tasks at work.`) ||
    (open.length >= LIMITS.overall && `At most ${LIMITS.overall} tasks may be at work.`);
  if (exceeded)
    throw new OpalError("capacity_exceeded", exceeded, { hint: "Do it yourself, or wait for a task to end." });
  return parent;
}

function deadlineFor({ now }: Broker, parent: Assignment | undefined, seconds = 3600): string {
  return new Date(Math.min(now() + seconds * 1000, parent ? Date.parse(parent.deadlineAt) : Infinity)).toISOString();
}

/** Whether its program is installed is the bridge's to say, since that may have another PATH. */
export function requireProviders({ home }: Broker, names: string[]): void {
  // Not the last good reading, which would hide the typo in a provider that has just been added.
  const config = loadConfig(home);
  for (const name of names) {
    try {
      resolveProvider(name, config, process.env).command();
    } catch (error) {
      if (OpalError.from(error).code !== "provider_missing") throw error;
    }
  }
}

export const defaultProvider = ({ provider }: AgentRecord) => (provider === "codex" ? "claude" : "codex");

/** Inside a write. */
export function createTask(broker: Broker, peer: Peer, order: Order & { to: string; folder: string }): Assignment {
  const owner = peer.caller;
  const { mission, to: provider, model, readOnly, worktree = false, fallback = [], history, deadlineSeconds } = order;
  const parent = admit(broker, owner);
  const { cwd, ceiling } = standingOf(broker, { ...owner, cwd: order.folder });
  if (worktree && !inRepository(cwd))
    throw new OpalError("conflict", `A worktree needs a git repository, and ${cwd} is in none.`, {
      hint: "Delegate without a worktree, or run `git init` and commit first.",
    });
  const id = newId();
  storeSurroundings(broker, peer, id);
  if (owner.hostId) broker.signals.emit("directory");
  return save(broker, {
    ...{ id, mission, provider, model, worktree, fallback, history },
    state: "queued",
    owner: { id: owner.id, name: owner.name },
    parentId: parent?.id,
    depth: (parent?.depth ?? 0) + 1,
    child: `task-${id.slice(-8)}`,
    cwd,
    // What a terminal allows its agent is not known, and counts as "ask".
    permissions: lesser(owner.permissions ?? "ask", readOnly ? "read-only" : ceiling),
    round: 1,
    deadlineAt: deadlineFor(broker, parent, deadlineSeconds),
    usage: NO_USAGE,
    earlierUsage: NO_USAGE,
    acknowledged: false,
  });
}

export function sessionOf({ sessionId }: AgentRecord): string {
  if (sessionId) return sessionId;
  throw new OpalError("conflict", "Opal knows of no session of yours.", {
    hint: "Only a Claude Code, Codex or Gemini CLI that has joined has one.",
  });
}

export const delegate = implement(brokerOperations.delegate, async (broker, { id, waitMs, ...content }) => {
  const { store, peer } = broker;
  const { caller } = peer;
  const folder = await currentFolder(broker, peer);
  const { taskId } = await store.write(() =>
    store.replays.once({ scope: caller.id, operation: "delegate", id }, content, () => {
      const { withSession, to = defaultProvider(caller), ...order } = content;
      admit(broker, caller);
      requireProviders(broker, [to, ...order.fallback]);
      if (order.fallback.length || (withSession && to !== caller.provider)) requireConsent(broker, caller);
      return {
        taskId: createTask(broker, peer, {
          ...order,
          folder,
          to,
          history: withSession ? (peer.snapshot ?? sessionOf(caller)) : undefined,
        }).id,
      };
    }),
  );
  changed(broker);
  summonBridge(broker, peer.caller);
  return awaitTask(broker, peer, taskId, waitMs);
});

/** The first mission, which says what the task is about, and the latest ones. */
function missionsSoFar({ earlierMissions = [], mission, state }: Assignment): Assignment["earlierMissions"] {
  const missions = [...earlierMissions, { text: mission, completed: state === "completed" }];
  return missions.length > LIMITS.earlierMissions ? missions.toSpliced(1, 1) : missions;
}

export const taskContinue = implement(brokerOperations.taskContinue, async (broker, { id, waitMs, ...content }) => {
  const { store, peer } = broker;
  const { taskId, mission } = content;
  await store.write(() =>
    store.replays.once({ scope: peer.caller.id, operation: "taskContinue", id }, content, () => {
      const task = ownTask(broker, peer, taskId, "control");
      if (!isFinal(task))
        throw new OpalError("conflict", "The task has not ended.", {
          hint: `To add to it, send to its child, ${task.child}.`,
        });
      if (task.fallback.length || (task.history && !task.sessionId)) requireConsent(broker, peer.caller);
      const deadlineAt = deadlineFor(broker, admit(broker, peer.caller));
      if (task.noticeSeq) store.messages.markRead(task.noticeSeq);
      storeSurroundings(broker, peer, task.id);
      const round = task.round + 1;
      const cleared = {
        childId: undefined,
        ending: undefined,
        result: undefined,
        changes: undefined,
        denied: undefined,
        warnings: undefined,
        noticeSeq: undefined,
        acknowledged: false,
      };
      save(broker, {
        ...task,
        ...cleared,
        state: "queued",
        permissions: lesser(task.permissions, standingOf(broker, peer.caller).ceiling),
        mission,
        earlierMissions: missionsSoFar(task),
        round,
        deadlineAt,
        child: `task-${task.id.slice(-8)}.${round}`,
        earlierUsage: task.usage,
      });
      return {};
    }),
  );
  changed(broker);
  summonBridge(broker, peer.caller);
  return awaitTask(broker, peer, taskId, waitMs);
});
