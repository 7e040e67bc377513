import { existsSync, statSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { brokerOperations } from "@opal/client";
import { SYSTEM } from "@opal/core";
import type { Backup, PurgedUnread } from "@opal/store";
import type { Broker } from "../context.ts";
import { implement } from "../context.ts";
import { announce, type Posting, postNotice } from "../mail/posting.ts";
import { tasksOf } from "../tasks/records.ts";
import { forgetOldTasks } from "../tasks/refs.ts";
import { saveTerminal } from "../terminal/joining.ts";
import { catchUp } from "./indexing.ts";

const SECOND_MS = 1000;
const HOUR_MS = 3600_000;
const DAY_MS = 24 * HOUR_MS;

function tellSenders({ store }: Broker, lapsed: PurgedUnread[]): Posting[] {
  const senders = new Set(lapsed.map(({ senderId }) => senderId));
  return [...senders]
    .filter((id) => id !== SYSTEM.id && store.agents.byId(id))
    .map((id) => {
      const own = lapsed.filter(({ senderId }) => senderId === id);
      const lines = own.map(
        (message) =>
          `Your message ${message.id} has expired: ${message.recipientName} had not read it when it was purged.`,
      );
      return postNotice(store, id, lines.join("\n"), own.length === 1 ? own[0]?.id : undefined);
    });
}

function forgetIfGone(broker: Broker, id: string): void {
  const { store, presence } = broker;
  if (presence.stateOf(id) !== "offline" || store.agents.isRunning(id)) return;
  // Keep an agent that has mail, because the sender was told that the mail waits for it.
  if (store.messages.countWaiting(id) || store.messages.openRequestsTo(id).length) return;
  saveTerminal(broker, id, undefined);
  store.agents.detach(id, true);
  store.purge.blankAgent(id);
}

/**
 * Deletes old snapshots by their age on disk, because those of a linked host's tasks and of interrupted sends have no
 * record.
 */
async function sweepSnapshots(broker: Broker, cutoff: number): Promise<void> {
  const folder = join(broker.home, "snapshots");
  const needed = tasksOf(broker)
    .unfinished()
    .map(({ history = "" }) => dirname(history));
  // The folder may hold the user's own files too.
  const own = (existsSync(folder) ? await readdir(folder) : []).filter((name) =>
    /^[0-9a-f]{32}$/.test(name.replaceAll("-", "")),
  );
  for (const path of own.map((name) => join(folder, name))) {
    const isOld = (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? cutoff) < cutoff;
    if (isOld && !needed.includes(path)) await rm(path, { recursive: true, force: true });
  }
}

async function purge(broker: Broker, backup: Backup, retentionMs: number): Promise<void> {
  const { store, now } = broker;
  const cutoff = now() - retentionMs;
  const stepwise = async (steps: Iterator<void>) => {
    while (!(await store.write(() => steps.next())).done);
  };
  await catchUp(broker);
  const edition = store.changes.current;
  for (let more = true; more; ) {
    const postings = await store.write(() => {
      const { count, lapsed } = store.purge.entriesBefore(cutoff);
      more = count > 0 || store.purge.threadsBefore(cutoff) > 0;
      return tellSenders(broker, lapsed);
    });
    announce(broker, ...postings);
  }
  await store.write(() => {
    for (const id of store.purge.terminalAgentsUnseenSince(cutoff)) forgetIfGone(broker, id);
  });
  for (const kept of [store.journals, store.subscriptions, store.pendingNotices, store.artifacts])
    await store.write(() => kept.forgetBefore(cutoff));
  await forgetOldTasks(broker, cutoff);
  await sweepSnapshots(broker, cutoff);
  await stepwise(store.purge.replaysBefore(cutoff));
  await stepwise(store.purge.rewriteIndex());
  store.dropJournal();
  // What was purged must leave the backup too.
  if (store.changes.current !== edition) await backup.renew();
}

/** Purges soon after the start and then every hour, or more often if the retention is under a day. */
export function watchRetention(broker: Broker, backup: Backup, at = broker.now() + SECOND_MS): void {
  const { alarms, config, now } = broker;
  const run = async () => {
    const retentionMs = config().broker.retention_days * DAY_MS;
    await purge(broker, backup, retentionMs).catch(console.error);
    watchRetention(broker, backup, now() + Math.min(HOUR_MS, Math.max(SECOND_MS, retentionMs / 24)));
  };
  alarms.set("retention", at, run, { chore: true });
}

export const reclaim = implement(brokerOperations.reclaim, async ({ store, peer }, { before }) => {
  peer.requireHuman("reclaim space");
  await store.write(() => store.artifacts.forgetBefore(before));
  store.shrink();
  return {};
});
