// Opens a task's worktree, saves its work to the task's branch, and removes the worktree if nothing else is left in it.
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Assignment, Changes } from "@opal/client";
import { OpalError, projectRoot } from "@opal/core";
import {
  commitsNotIn,
  commitWork,
  deleteWorktree,
  Git,
  gitFolderOf,
  submodulesWithCommits,
  unfinishedOperation,
  unsavedWork,
} from "@opal/git";
import type { Bridge } from "../context.ts";

const MAX_FILES = 500;

type Environment = Pick<Bridge, "home" | "env">;

const branchOf = ({ id }: Assignment) => `opal/task-${id.slice(-8)}`;
const pathOf = ({ home }: Environment, { id }: Assignment) => join(home, "worktrees", id);

const tipOf = (git: Git, branch: string) => git.ask("rev-parse", "--verify", `refs/heads/${branch}`);

/** The folder in which the branch is checked out, if there is one. */
async function holderOf(git: Git, branch: string): Promise<string | undefined> {
  const holder = await git.run("for-each-ref", "--format=%(worktreepath)", `refs/heads/${branch}`);
  return holder && existsSync(holder) ? holder : undefined;
}

/** Git's record of the task's worktree, as found from the owner's repository. */
async function recordOf(owner: Git, { id }: Assignment): Promise<string> {
  return resolve(owner.folder, await owner.run("rev-parse", "--git-common-dir"), "worktrees", id);
}

export function headOf({ env }: Environment, { cwd }: Assignment): Promise<string> {
  return Git.in(cwd, env)
    .run("rev-parse", "--verify", "HEAD")
    .catch(({ message }) => {
      throw new OpalError("conflict", `A worktree needs a git repository with a commit. ${message}`);
    });
}

/** Gives the task its worktree, and returns the folder in it that matches the owner's. */
export async function openWorktree(environment: Environment, task: Assignment): Promise<string> {
  const [path, branch] = [pathOf(environment, task), branchOf(task)];
  const git = Git.in(task.cwd, environment.env);
  const record = await recordOf(git, task);
  // Git holds the lock until the checkout is whole, and writes the index last.
  const isHalfMade = existsSync(join(record, "locked")) && !existsSync(join(record, "index"));
  const isUnused = task.round === 1 && !task.childId;
  if (isUnused || isHalfMade) rmSync(path, { recursive: true, force: true });
  if (!existsSync(path)) {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const holder = await holderOf(git, branch);
    if (holder)
      throw new OpalError("conflict", `The branch ${branch} is checked out in ${holder}.`, {
        hint: "Check out another branch there, and continue again.",
      });
    const start = (await tipOf(git, branch)) ? [path, branch] : ["-b", branch, path, task.base ?? "HEAD"];
    // The double `--force` overrides the record and the lock that an interrupted `worktree add` left behind.
    await git.run("worktree", "add", "--force", "--force", ...start);
  }
  const folder = join(path, await git.run("rev-parse", "--show-prefix"));
  mkdirSync(folder, { recursive: true });
  return folder;
}

/**
 * If the child moved to another branch, this moves the task's branch there too, unless that would lose commits. Returns
 * whether the task's branch is now checked out.
 */
async function returnToBranch(git: Git, branch: string): Promise<boolean> {
  if ((await git.run("branch", "--show-current")) === branch) return true;
  const tip = await tipOf(git, branch);
  if (tip && (await git.ask("merge-base", "--is-ancestor", tip, "HEAD")) === undefined) return false;
  if (await holderOf(git, branch)) return false;
  await git.run("update-ref", `refs/heads/${branch}`, "HEAD");
  await git.run("symbolic-ref", "HEAD", `refs/heads/${branch}`);
  return true;
}

/**
 * Lists the child's commits and stashes that the branch lacks, and creates a branch for each commit that is on none.
 */
async function rescueCommits(git: Git, branch: string, base: string): Promise<Changes["elsewhere"]> {
  const found = await commitsNotIn(git, (await tipOf(git, branch)) ?? base, branch);
  for (const each of found.filter(({ ref }) => !ref)) {
    each.ref = `${branch}-${each.commit.slice(0, 8)}`;
    await git.run("update-ref", `refs/heads/${each.ref}`, each.commit);
  }
  return found.length ? found : undefined;
}

/**
 * Commits what the child left to the task's branch, and says where its work is. It removes no file, and never throws.
 */
export async function saveWork(
  environment: Environment,
  task: Assignment,
): Promise<{ changes: Changes; warnings: string[] }> {
  const { base, cwd } = task;
  const [path, branch] = [pathOf(environment, task), branchOf(task)];
  const exists = existsSync(path);
  const changes: Changes = { files: [], worktree: exists ? path : undefined };
  const warnings: string[] = [];
  if (!base) return { changes, warnings };
  const attempt = (subject: string, step: () => Promise<unknown>) =>
    step().catch((error) => warnings.push(`${subject}: ${OpalError.from(error).message}`));
  const [owner, worktree] = [Git.in(cwd, environment.env), Git.in(path, environment.env)];
  const gitFolder = exists ? await gitFolderOf(worktree).catch(() => undefined) : undefined;

  if (gitFolder) {
    await attempt("Its work could not be committed", async () => {
      // Do not commit during an unfinished operation, because conflict markers would look like finished work.
      if ((await unfinishedOperation(worktree, gitFolder)) || !(await returnToBranch(worktree, branch))) return;
      const ownersCheckout = (await owner.ask("rev-parse", "--show-toplevel")) ?? projectRoot(path);
      const message = `Work of task ${task.id}`;
      await commitWork(worktree, gitFolder, { branch, base, ownersCheckout, author: task.child, message });
    });
  } else if (task.childId) {
    const what = exists ? "was deleted, or cut off from its repository," : "was deleted";
    warnings.push(`Its worktree ${path} ${what} while the task ran. What it had not committed may be lost.`);
  }
  await attempt(`Its commits could not be listed; look at the branch ${branch}`, async () => {
    // The record outlives a worktree that was deleted, and still knows its commits.
    const record = gitFolder ?? (await recordOf(owner, task));
    const git = existsSync(record) ? Git.ofGitFolder(record, environment.env) : owner;
    const tip = await tipOf(git, branch);
    if (tip) {
      const files = await git.changedPaths(base, tip);
      changes.branch = tip === base ? undefined : branch;
      changes.files = files.slice(0, MAX_FILES);
      changes.moreFiles = files.length > MAX_FILES ? files.length - MAX_FILES : undefined;
    }
    if (git === owner) return;
    changes.elsewhere = await rescueCommits(git, branch, base);
    if (!gitFolder && (await submodulesWithCommits(record, environment.env)).length)
      warnings.push(`Its commits in submodules are only in ${join(record, "modules")}.`);
  });
  return { changes, warnings };
}

/**
 * Removes the worktree if all of its work is proved to be on the branch, and the branch if that is empty. It can be
 * repeated.
 */
export async function closeWorktree(environment: Environment, task: Assignment, saved: Changes): Promise<Changes> {
  const [path, branch] = [pathOf(environment, task), branchOf(task)];
  const holds = existsSync(path) ? await unsavedWork(path, environment.env, branch) : [];
  if (holds.length) return { ...saved, worktree: path, holds };
  await deleteWorktree(path, environment.env);
  const owner = Git.in(task.cwd, environment.env);
  const record = await recordOf(owner, task).catch(() => undefined);
  // A worktree that something else deleted has left its record, which keeps the branch from being checked out.
  if (record && existsSync(record) && !existsSync(join(record, "modules")))
    await owner.ask("worktree", "remove", "--force", path);
  // Git refuses this if somebody has the branch checked out.
  if (task.base && (await tipOf(owner, branch)) === task.base) await owner.ask("branch", "-D", branch);
  return { ...saved, worktree: undefined };
}
