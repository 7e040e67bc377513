// Removes a task's branch and worktree, after it has saved their work in a commit.
import { existsSync, mkdirSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { callBroker } from "@opal/client";
import { OpalError, opalHome } from "@opal/core";
import { deleteWorktree, Git, internalCommit, snapshotTree, submodulesWithCommits } from "@opal/git";
import { realPath } from "@opal/platform";
import { withLock } from "@opal/store";
import { hasWorktree, locateWork, requireEnded, requireHuman, type Work } from "./location.ts";

/** Runs `act` on the task's current state, while no other merge or drop runs in its repository. */
export async function withRepositoryLock<Result>(taskId: string, act: (work: Work) => Promise<Result>) {
  const { commonFolder } = await locateWork(taskId);
  const onTimeout = () => new OpalError("conflict", "Another merge or drop is still running in this repository.");
  const wait = { timeoutMs: 60_000, onTimeout };
  return withLock(join(commonFolder, "opal-merge.lock"), wait, async () => act(await locateWork(taskId)));
}

/** A task may be continued after a merge or a drop, so what those leave behind is named after the round. */
const roundOf = ({ task }: Work) => `${task.id}-${task.round}`;

export const journalOf = (work: Work) => join(work.commonFolder, "opal-merges", roundOf(work));
export const hookFolderOf = ({ task }: Work) => join(opalHome(process.env), "merging", task.id);

export async function requireBranchFree({ git, branch, worktree }: Work): Promise<void> {
  const holder = await git.run("for-each-ref", "--format=%(worktreepath)", `refs/heads/${branch}`);
  if (holder && existsSync(holder) && realPath(holder) !== realPath(worktree))
    throw new OpalError("conflict", `The task's branch ${branch} is checked out in ${holder}.`, {
      hint: "Check out another branch there first.",
    });
}

/** Returns a commit with all of the task's work, uncommitted or not. A ref keeps `git gc` from deleting it. */
async function preserve(work: Work): Promise<string | undefined> {
  const { git, task, tip, record } = work;
  const ref = `refs/opal/kept/${roundOf(work)}`;
  const earlier = await git.ask("rev-parse", "--verify", ref);
  let commit = tip;
  if (hasWorktree(work)) {
    const tree = await snapshotTree(git, work.worktree, record);
    const head = (await Git.ofGitFolder(record, process.env).ask("rev-parse", "--verify", "HEAD")) ?? tip;
    // An earlier commit may already have been given to the user, so it must stay reachable.
    if (earlier && !(await git.changedPaths(earlier, tree)).length) return earlier;
    if (earlier || head !== tip || (await git.changedPaths(tip, tree)).length)
      commit = await internalCommit(git, tree, [earlier ?? tip, tip, head], `Uncommitted work of task ${task.id}`);
  } else if (earlier) return earlier;
  if (task.merged && commit === tip) return undefined;
  if (commit === work.base) return undefined;
  await git.run("update-ref", ref, commit);
  return commit;
}

/** Removes the worktree and the branch, and returns sentences about what went with them. It can be repeated. */
export async function removeWork(work: Work): Promise<string[]> {
  const { git, task, worktree, record, branch } = work;
  const notes: string[] = [];
  if (hasWorktree(work)) {
    const commit = (await preserve(work)) ?? work.tip;
    if (commit !== work.tip && task.merged)
      notes.push(`Its worktree had work that was not on its branch and is not merged. The commit ${commit} has it.`);
    const inWorktree = git.at(worktree).with({ GIT_DIR: record, GIT_WORK_TREE: worktree });
    const lost = await inWorktree.withOwnIndex(async (own) => {
      await own.run("read-tree", commit);
      return own.list("ls-files", "--others", "--directory", "--no-empty-directory", "-z");
    });
    const named = lost.slice(0, 20).map((path) => JSON.stringify(path));
    if (lost.length > named.length) named.push(`${lost.length - named.length} more`);
    if (lost.length) notes.push(`These were in no commit, and are deleted with its worktree: ${named.join(", ")}.`);
    if (existsSync(join(record, "modules"))) notes.push("Uncommitted changes in its submodules, if any, are deleted.");
  }
  if ((await submodulesWithCommits(record, process.env)).length) {
    const kept = join(work.commonFolder, "opal-submodules", roundOf(work));
    mkdirSync(dirname(kept), { recursive: true });
    renameSync(join(record, "modules"), kept);
    notes.push(`Its commits in submodules are kept in the repositories under ${kept}.`);
  }
  await deleteWorktree(worktree, process.env);
  // Git's record outlives a worktree that something else deleted, or whose removal was interrupted.
  if (existsSync(record)) await git.ask("worktree", "remove", "--force", "--force", worktree);
  await git.run("update-ref", "-d", `refs/heads/${branch}`);
  for (const { commit, ref } of task.changes?.elsewhere ?? [])
    notes.push(`Its commit ${commit}, which was not on its branch, stays${ref ? ` on ${ref}` : ""}.`);
  return notes;
}

export async function dropTask(taskId: string) {
  await requireHuman("drop");
  return withRepositoryLock(taskId, async (work) => {
    let { task } = work;
    requireEnded(task);
    if (task.merged)
      throw new OpalError("conflict", `The task ${task.id} is already merged, as ${task.merged.commit}.`);
    await requireBranchFree(work);
    if (!task.dropped)
      task = await callBroker("taskSettle", { taskId: task.id, dropped: { commit: await preserve(work) } });
    return { task, commit: task.dropped?.commit, notes: await removeWork(work) };
  });
}
