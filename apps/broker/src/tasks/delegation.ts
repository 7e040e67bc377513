import { existsSync } from "node:fs";
import { type Assignment, brokerOperations, haltFile } from "@opal/client";
import { type InputOf, inRepository, loadConfig, newId, OpalError, type PermissionPolicy } from "@opal/core";
import type { AgentRecord } from "@opal/store";
import { anotherVendorThan, inWords, resolveProvider, titleOf, vendorNames } from "@opal/vendors";
import { type Broker, implement } from "../context.ts";
import { isPerson } from "../directory/listing.ts";
import type { Peer } from "../state/peer.ts";
import { awaitTask } from "./control.ts";
import { currentFolder, storeTaskEnvironment } from "./environment.ts";
import { accepts, newTask } from "./lifecycle.ts";
import { childPermissions } from "./permissions.ts";
import { announceTaskChange, applyEvent, findTask, requireConsent, save, tasksOf } from "./records.ts";
import { startBridgeForRemoteOwner, taskPlacement } from "./remote-owners.ts";

const LIMITS = { depth: 3, perOwner: 16, overall: 48 };

type Order = Omit<InputOf<typeof brokerOperations.delegate>, "id" | "waitMs" | "withSession"> & {
  /** The most that the child is to get. Without it, the child gets as much as its owner may give. */
  permissions?: PermissionPolicy;
} & Pick<Assignment, "history" | "sessionId" | "inquiry">;

/** Throws unless the owner may start one more task. Returns the task that the owner is itself working on, if any. */
export function requireMayDelegate(broker: Broker, owner: AgentRecord): Assignment | undefined {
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

/**
 * Throws for an unknown provider. Only the bridge checks that the program is installed, because it may have another
 * PATH.
 */
export function requireProviders({ home }: Broker, names: string[]): void {
  // Read the file anew, because the last valid config would hide a typo in a provider that was just added.
  const config = loadConfig(home);
  for (const name of names) {
    try {
      resolveProvider(name, config, process.env).command();
    } catch (error) {
      if (OpalError.from(error).code !== "provider_missing") throw error;
    }
  }
}

export const defaultProvider = ({ provider }: AgentRecord) => anotherVendorThan(provider);

/** Inside a write: checks the limits, and stores a new task for the caller. */
export function createTask(broker: Broker, peer: Peer, order: Order & { to: string; folder: string }): Assignment {
  const owner = peer.caller;
  const { mission, to: provider, model, readOnly, worktree = false, fallback = [], history, deadlineSeconds } = order;
  const parent = requireMayDelegate(broker, owner);
  const { cwd } = taskPlacement(broker, { ...owner, cwd: order.folder });
  if (worktree && !inRepository(cwd))
    throw new OpalError("conflict", `A worktree needs a git repository, and ${cwd} is in none.`, {
      hint: "Delegate without a worktree, or run `git init` and commit first.",
    });
  const id = newId();
  storeTaskEnvironment(broker, peer, id);
  if (owner.hostId) broker.signals.emit("directory");
  const task = newTask({
    id,
    mission,
    provider,
    model,
    worktree,
    fallback,
    history,
    owner: { id: owner.id, name: owner.name },
    parentId: parent?.id,
    depth: (parent?.depth ?? 0) + 1,
    cwd,
    sessionId: order.sessionId,
    inquiry: order.inquiry,
    permissions: childPermissions(broker, owner, cwd, readOnly ? "read-only" : (order.permissions ?? "allow")),
    deadlineAt: deadlineFor(broker, parent, deadlineSeconds),
  });
  return save(broker, task);
}

export function sessionOf({ sessionId }: AgentRecord): string {
  if (sessionId) return sessionId;
  throw new OpalError("conflict", "Opal does not know your session.", {
    hint: `Only a ${inWords(vendorNames(({ terminal }) => terminal).map(titleOf), "or")} that has joined has one.`,
  });
}

export const delegate = implement(brokerOperations.delegate, async (broker, { id, waitMs, ...content }) => {
  const { store, peer } = broker;
  const { caller } = peer;
  const folder = await currentFolder(broker, peer);
  const { taskId } = await store.write(() =>
    store.replays.once({ scope: caller.id, operation: "delegate", id }, content, () => {
      const { withSession, to = defaultProvider(caller), ...order } = content;
      requireMayDelegate(broker, caller);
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
  announceTaskChange(broker);
  startBridgeForRemoteOwner(broker, peer.caller);
  return awaitTask(broker, peer, taskId, waitMs);
});

export const taskContinue = implement(brokerOperations.taskContinue, async (broker, { id, waitMs, ...content }) => {
  const { store, peer } = broker;
  const { taskId, mission } = content;
  await store.write(() =>
    store.replays.once({ scope: peer.caller.id, operation: "taskContinue", id }, content, () => {
      const task = findTask(broker, peer, taskId, "control");
      if (!accepts(task, "continued"))
        throw new OpalError("conflict", "The task has not ended.", {
          hint: `To add to it, send to its child, ${task.child}.`,
        });
      if (task.fallback.length || (task.history && !task.sessionId)) requireConsent(broker, peer.caller);
      const deadlineAt = deadlineFor(broker, requireMayDelegate(broker, peer.caller));
      if (task.noticeSeq) store.messages.markRead(task.noticeSeq);
      storeTaskEnvironment(broker, peer, task.id);
      const permissions = childPermissions(broker, peer.caller, task.cwd, task.permissions);
      applyEvent(broker, task, { type: "continued", mission, permissions, deadlineAt });
      return {};
    }),
  );
  announceTaskChange(broker);
  startBridgeForRemoteOwner(broker, peer.caller);
  return awaitTask(broker, peer, taskId, waitMs);
});
