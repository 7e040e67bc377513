// Records the files of a checkout as a git tree, without touching its index or its branch, and puts them back.
import { cpSync, existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Git } from "@opal/git";

export interface Snapshot {
  /** The tree of the tracked and the new files. */
  tree: string;
  /** The ignored files and folders, which the tree leaves out. A folder's name ends in a slash. */
  ignored: string[];
}

const ignoredIn = (git: Git) =>
  git.list("ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z");

const isWithin = (path: string, entry: string) => path === entry || (entry.endsWith("/") && path.startsWith(entry));

/** Runs `work` with an index of its own, which holds the files on disk apart from ignored ones and `leftOut`. */
async function withDiskIndexed<Result>(git: Git, leftOut: string[], work: (own: Git) => Promise<Result>) {
  const realIndex = resolve(git.folder, await git.run("rev-parse", "--git-path", "index"));
  return git.withOwnIndex(async (own, index) => {
    // Git compares the index's own time with those of the files, to notice a change within the same second.
    if (existsSync(realIndex)) cpSync(realIndex, index, { preserveTimestamps: true });
    await own.run("add", "--update");
    // Git lists a nested repository as a folder, and a tree cannot hold its files.
    const added = (await own.list("ls-files", "--others", "--exclude-standard", "-z")).filter(
      (path) => !path.endsWith("/") && !leftOut.some((entry) => isWithin(path, entry)),
    );
    await own.feed(added, "update-index", "--add", "--remove", "--replace", "-z", "--stdin");
    return work(own);
  });
}

/** `git` must be at the top of the checkout, here and for `restoreSnapshot`. */
export async function takeSnapshot(git: Git): Promise<Snapshot> {
  return { tree: await withDiskIndexed(git, [], (own) => own.run("write-tree")), ignored: await ignoredIn(git) };
}

/**
 * Removes the files that are newer than the snapshot, and puts back those that were changed or deleted, which it
 * returns. What was ignored at the time of the snapshot stays as it is.
 */
export async function restoreSnapshot(git: Git, { tree, ignored }: Snapshot): Promise<string[]> {
  const restored = await withDiskIndexed(git, ignored, async (own) => {
    const changed = await own.list("diff-index", "--cached", "--name-only", "--diff-filter=a", "-z", tree);
    await own.run("read-tree", "--reset", "-u", tree);
    return changed;
  });
  const known = new Set(ignored);
  for (const path of await ignoredIn(git)) {
    if (known.has(path) || ignored.some((entry) => isWithin(path, entry) || isWithin(entry, path))) continue;
    // Without its slash, the name of a link to a folder stands for the link.
    rmSync(join(git.folder, path.replace(/\/$/, "")), { recursive: true, force: true });
  }
  return restored;
}
