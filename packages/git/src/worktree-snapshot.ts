// Reads a worktree in which somebody may be working, without writing to its index.
import { copyFileSync, existsSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import type { Git } from "./git.ts";
import { providedIn } from "./provided-files.ts";

/** Copies an index with its time, by which git knows the files that may have changed just after it was written. */
export function copyIndex(gitFolder: string, copy: string): void {
  const index = join(gitFolder, "index");
  const seconds = Math.floor(statSync(index).mtimeMs / 1000);
  copyFileSync(index, copy);
  utimesSync(copy, seconds, seconds);
}

/**
 * Returns a tree of the worktree's files, with those that are new or uncommitted. Files that may have been copied from
 * among the owner's ignored ones stay out, even if the worktree no longer ignores them.
 */
export function snapshotTree(owner: Git, worktree: string, gitFolder: string): Promise<string> {
  // The git folder is named, because the worktree's `.git` file could point at settings that run commands.
  const git = owner.at(worktree).with({ GIT_DIR: gitFolder, GIT_WORK_TREE: worktree });
  return git.withOwnIndex(async (own, index) => {
    copyIndex(gitFolder, index);
    const added = (await own.list("ls-files", "--others", "--exclude-standard", "-z")).filter(
      (path) => !path.endsWith("/"),
    );
    const shared = added.filter((path) => existsSync(join(owner.folder, path)));
    const ignored = new Set((await owner.attempt(shared, "check-ignore", "-z", "--stdin")).stdout.split("\0"));
    await own.run("add", "--update");
    const wanted = added.filter((path) => !ignored.has(path));
    await own.feed(wanted, "update-index", "--add", "--remove", "--replace", "-z", "--stdin");
    // A copied file also stays out if the child has added it by force, unless the owner has begun to track it.
    const { copied } = providedIn(gitFolder);
    if (copied.length) {
      const tracked = new Set(await owner.list("ls-files", "-z"));
      const untracked = copied.filter((path) => !tracked.has(path));
      await own.feed(untracked, "update-index", "--force-remove", "-z", "--stdin");
    }
    return own.run("write-tree");
  });
}
