// Keeps what a check or a reviewer writes out of a task's changes.
import { basename } from "node:path";
import { clip, OpalError } from "@opal/core";
import { Git } from "@opal/git";
import type { Resident } from "../agents/resident.ts";
import { type JobContext, stepOnce, storedStep } from "./job-context.ts";
import { restoreSnapshot, takeSnapshot } from "./snapshots.ts";

/** Git at the top of the task's worktree, if it has one. Nothing is ever undone in the user's own checkout. */
async function worktreeOf({ task, bridge }: JobContext, folder: string): Promise<Git | undefined> {
  const git = Git.in(folder, bridge.env);
  const top = task().worktree ? await git.ask("rev-parse", "--show-toplevel") : undefined;
  // A worktree that has lost its `.git` would lead to a repository above it.
  return top && basename(top) === task().id ? git.at(top) : undefined;
}

/** Whether the child has had a turn, or been open in a terminal, since this position in its log. */
function mayHaveWorked({ bridge }: JobContext, { record, turns, attachment }: Resident, cursor: number): boolean {
  if (turns.running || attachment.isClaimed) return true;
  // A terminal leaves only notices in the log.
  const events = bridge.store.events.read(record.key, cursor, 1000, 2 ** 20);
  return events.some(({ type }) => type === "turn/start" || type === "agent/notice");
}

/**
 * Runs a step on the work of one turn, and then puts the worktree back as it was. The snapshot is stored, so that the
 * next bridge undoes a step that was cut off before it repeats it.
 */
export async function withWritesUndone<Result extends object>(
  context: JobContext,
  child: Resident,
  writer: "check" | "reviewer",
  turnId: string,
  step: () => Promise<Result>,
): Promise<Result & { warnings: string[] }> {
  const warnings: string[] = [];
  const warn = (cause: string) => void warnings.push(`What its ${writer} wrote may be among its changes. ${cause}`);
  const warnOf = (error: unknown) => warn(OpalError.from(error).message);
  const cursor = context.bridge.store.events.lastSeq(child.record.key);
  const git = await worktreeOf(context, child.record.settings.cwd);
  const id = `files before the ${writer} of ${turnId}`;
  const wasCutOff = storedStep(context, id) !== undefined;
  const before =
    git && (await stepOnce(context, id, async () => ({ ...(await takeSnapshot(git)), cursor })).catch(warnOf));

  async function undo(): Promise<void> {
    if (!git || !before) return;
    if (mayHaveWorked(context, child, before.cursor)) return warn("The agent was in use at the same time.");
    const restored = await restoreSnapshot(git, before).catch(warnOf);
    if (restored?.length)
      warnings.push(`Its ${writer} changed these files, and Opal put them back: ${clip(restored.join(", "), 500)}`);
  }

  if (wasCutOff) await undo();
  return { ...(await step().finally(undo)), warnings };
}
