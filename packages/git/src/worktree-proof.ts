// Decides whether a worktree may be removed. That is safe only if all the work done in it is on its branch.

import { existsSync, lstatSync, readdirSync, renameSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import { type Env, OpalError } from "@opal/core";
import { realPath } from "@opal/platform";
import { Git } from "./git.ts";
import { providedIn, withoutProvided } from "./provided-files.ts";
import { filesNotIn } from "./worktree-files.ts";

const MAX_NAMED_FILES = 20;

/** The files that mark an unfinished git operation, and the name of each operation. */
const UNFINISHED = {
  MERGE_HEAD: "merge",
  "rebase-merge": "rebase",
  "rebase-apply": "rebase or `git am`",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  sequencer: "series of cherry-picks or reverts",
  BISECT_LOG: "bisection",
};

type Elsewhere = { commit: string; ref?: string | undefined }[];

/** Throws unless the folder is a linked worktree. Otherwise git would answer for a repository above it. */
export async function gitFolderOf(git: Git): Promise<string> {
  const marker = lstatSync(join(git.folder, ".git"), { throwIfNoEntry: false });
  if (marker?.isFile() && (await git.run("rev-parse", "--show-toplevel")) === realPath(git.folder)) {
    const gitFolder = await git.run("rev-parse", "--absolute-git-dir");
    if (existsSync(join(gitFolder, "commondir"))) return gitFolder;
  }
  throw new OpalError("conflict", `${git.folder} is no longer a git worktree.`);
}

/** Describes the operation that was left half done, if there is one. */
export async function unfinishedOperation(git: Git, gitFolder: string): Promise<string | undefined> {
  const operation = Object.entries(UNFINISHED).find(([file]) => existsSync(join(gitFolder, file)))?.[1];
  if (await git.run("ls-files", "--unmerged")) return `an unfinished ${operation ?? "merge"} with conflicts`;
  return operation && `an unfinished ${operation}`;
}

/** The commits and stashes that were made in a worktree and that `tip` lacks, going by the worktree's own reflog. */
export async function commitsNotIn(git: Git, tip: string, branch: string): Promise<Elsewhere> {
  const reflog = await git.ask("log", "--walk-reflogs", "--format=%H %gs", "HEAD", "--");
  const steps = (reflog?.split("\n") ?? []).filter(Boolean).map((line) => {
    const [commit = "", ...words] = line.split(" ");
    return { commit, action: words.join(" ") };
  });
  // The latest step comes first. A commit that was amended lives on in the one that replaced it.
  const made = steps.filter(
    ({ action }, index) =>
      !/^(checkout:|reset:|rebase.*\(start\)|$)/.test(action) && !steps[index - 1]?.action.startsWith("commit (amend)"),
  );
  const ownRefs = await git.list("for-each-ref", "--format=%(objectname)", "refs/worktree");
  const head = await git.ask("rev-parse", "--verify", "HEAD");
  const candidates = new Set([tip, head ?? tip, ...ownRefs, ...made.map(({ commit }) => commit)]);
  for (const commit of providedIn(await git.run("rev-parse", "--absolute-git-dir")).replacedCommits)
    if (commit !== tip) candidates.delete(commit);
  const found: Elsewhere = [];
  for (const commit of await git.list("merge-base", "--independent", ...candidates)) {
    if (commit === tip) continue;
    const [ref] = await git.list("for-each-ref", "--contains", commit, "--format=%(refname:lstrip=2)", "refs/heads");
    found.push({ commit, ref });
  }

  // All worktrees share one list of stashes. Each stash names the branch and the commit that it was made on.
  const visited = new Set([tip, head, ...steps.map(({ commit }) => commit)]);
  const moves = steps.filter(({ action }) => /^(checkout:|rebase|Branch: renamed)/.test(action));
  const names = new Set([branch, ...moves.flatMap(({ action }) => action.replaceAll("refs/heads/", "").split(" "))]);
  if (moves.length) names.add("(no branch)");
  const hasStashes = await git.ask("rev-parse", "--verify", "refs/stash");
  for (const line of hasStashes ? await git.list("log", "-g", "--format=%H %P %s", "refs/stash", "--") : []) {
    const [commit = "", parent] = line.split(" ");
    const madeOn = / (?:WIP on|On) ([^:]+):/.exec(line)?.[1];
    if (madeOn === branch || (madeOn && names.has(madeOn) && visited.has(parent))) found.push({ commit, ref: "stash" });
  }
  return found;
}

function repositoriesIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((child) => child.isDirectory())
    .map(({ name }) => join(folder, name))
    .flatMap((path) =>
      existsSync(join(path, "HEAD")) ? [path, ...repositoriesIn(join(path, "modules"))] : repositoriesIn(path),
    );
}

/** Returns the submodules with unpushed commits. A worktree has its own clones of them, which are deleted with it. */
export async function submodulesWithCommits(gitFolder: string, env: Env): Promise<string[]> {
  const modules = join(gitFolder, "modules");
  const names: string[] = [];
  for (const repository of repositoriesIn(modules)) {
    const git = Git.ofGitFolder(repository, env);
    if (await git.run("rev-list", "--max-count=1", "--all", "--reflog", "--not", "--remotes"))
      names.push(relative(modules, repository));
  }
  return names;
}

/** Quotes the first few names, and counts the rest. */
export function listed(names: string[]): string {
  const more = names.length > MAX_NAMED_FILES ? ` and ${names.length - MAX_NAMED_FILES} more` : "";
  return `${names
    .slice(0, MAX_NAMED_FILES)
    .map((name) => JSON.stringify(name))
    .join(", ")}${more}`;
}

async function inspect(git: Git, env: Env, wantedBranch: string | undefined): Promise<string[]> {
  const gitFolder = await gitFolderOf(git);
  const branch = wantedBranch ?? (await git.run("branch", "--show-current"));
  const tip = await git.run("rev-parse", "--verify", branch ? `refs/heads/${branch}` : "HEAD");
  const isOnBranch = branch || (await git.run("for-each-ref", "--contains", tip, "--count=1", "refs/heads"));
  const unfinished = await unfinishedOperation(git, gitFolder);
  const files = await withoutProvided(git.folder, gitFolder, await filesNotIn(git, tip));
  const submodules = await submodulesWithCommits(gitFolder, env);
  const commits = (await commitsNotIn(git, tip, branch)).map(({ commit, ref }) => {
    if (ref === "stash") return `the stash ${commit.slice(0, 12)}`;
    return `the commit ${commit.slice(0, 12)}, which is on ${ref ? `the branch ${JSON.stringify(ref)}` : "no branch"}`;
  });
  return [
    ...(unfinished ? [unfinished] : []),
    ...(files.length ? [`files that are not on its branch: ${listed(files)}`] : []),
    ...(submodules.length ? [`commits that no remote has, in the submodules ${listed(submodules)}`] : []),
    ...(isOnBranch ? [] : ["commits that are on no branch"]),
    ...commits,
    ...(existsSync(join(gitFolder, "locked")) ? ["a lock, from `git worktree lock`"] : []),
  ];
}

/**
 * Describes, for people, the work in a worktree that is not on the branch (by default, the checked-out one).
 * An empty list means that the worktree can be removed. Anything that cannot be checked counts as unsaved work.
 */
export function unsavedWork(path: string, env: Env, branch?: string): Promise<string[]> {
  return inspect(Git.in(path, env), env, branch).catch((error) => [
    `files that could not be compared with its branch (${OpalError.from(error).message})`,
  ]);
}

/** Deletes a worktree, whatever it holds, and git's record of it. Branches and stashes stay. It can be repeated. */
export async function deleteWorktree(path: string, env: Env): Promise<void> {
  // Rename the worktree first, so that a crash cannot leave half of it, which would look as if the child had deleted
  // files.
  const trash = `${path}.deleted`;
  await rm(trash, { recursive: true, force: true });
  if (!existsSync(path)) return;
  const gitFolder = await gitFolderOf(Git.in(path, env)).catch(() => undefined);
  // A child can point `.git` at the record of another worktree. Git names a record after its worktree's folder.
  const isOwnRecord = gitFolder && basename(gitFolder).startsWith(basename(path));
  renameSync(path, trash);
  if (isOwnRecord) await rm(gitFolder, { recursive: true, force: true });
  await rm(trash, { recursive: true, force: true });
}
