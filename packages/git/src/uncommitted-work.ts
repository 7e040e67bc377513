// Reads what a person's checkout holds beyond its last commit. Nothing here writes to their index or their files.
import { copyFileSync, existsSync, statSync, utimesSync } from "node:fs";
import { join, resolve } from "node:path";
import { OpalError } from "@opal/core";
import type { Git } from "./git.ts";

/** A path with a final slash stands for a whole folder: an ignored one, or a nested repository. */
export interface CheckoutStatus {
  changed: string[];
  untracked: string[];
  ignored: string[];
  /** The submodules that have uncommitted work of their own. */
  dirtySubmodules: string[];
}

/** `git` must be at the top of the checkout. */
export async function statusOf(git: Git): Promise<CheckoutStatus> {
  const options = ["--untracked-files=all", "--ignored=matching", "--ignore-submodules=none", "--no-renames"];
  const status: CheckoutStatus = { changed: [], untracked: [], ignored: [], dirtySubmodules: [] };
  for (const record of await git.with({ GIT_OPTIONAL_LOCKS: "0" }).list("status", "--porcelain=v2", "-z", ...options)) {
    const [kind, ...fields] = record.split(" ");
    if (kind === "?") status.untracked.push(fields.join(" "));
    if (kind === "!") status.ignored.push(fields.join(" "));
    if (kind !== "1" && kind !== "u") continue;
    const path = fields.slice(kind === "1" ? 7 : 9).join(" ");
    status.changed.push(path);
    if (/^S.(M.|.U)$/.test(fields[1] ?? "")) status.dirtySubmodules.push(path);
  }
  return status;
}

function treeOfCheckout(git: Git): Promise<string> {
  return git.withOwnIndex(async (_own, index) => {
    // A copy of the real index knows what is staged, and what a sparse checkout leaves out.
    const realIndex = resolve(git.folder, await git.run("rev-parse", "--git-path", "index"));
    if (existsSync(realIndex)) {
      // Git rereads the files that are as new as the index, so the copy must not look newer than the original.
      const earlier = new Date(statSync(realIndex).mtimeMs - 1000);
      copyFileSync(realIndex, index);
      utimesSync(index, earlier, earlier);
    }
    const copy = git.with({ GIT_INDEX_FILE: index });
    await copy.run("add", "--update");
    // Git lists a nested repository as a folder. A commit could only point to it, and not hold its files.
    const untracked = await copy.list("ls-files", "--others", "--exclude-standard", "-z");
    const files = untracked.filter((path) => !path.endsWith("/"));
    await copy.feed(files, "update-index", "--add", "--remove", "--replace", "-z", "--stdin");
    return copy.run("write-tree");
  });
}

/** Returns the tree that results if the changes from `head` to `tree` are made to `parent`. */
function transplant(git: Git, head: string, tree: string, parent: string): Promise<string> {
  return git.withOwnIndex(async (own, _index, scratch) => {
    const patch = join(scratch, "patch");
    await own.run("diff-tree", "--patch", "--binary", "--full-index", `--output=${patch}`, head, tree);
    await own.run("read-tree", parent);
    if (statSync(patch).size)
      await own.run("apply", "--cached", "--3way", "--whitespace=nowarn", patch).catch(({ message }) => {
        throw new OpalError("conflict", `The uncommitted changes do not apply to the chosen base. ${message}`, {
          hint: "Leave out either --with-changes or --base.",
        });
      });
    return own.run("write-tree");
  });
}

/**
 * Makes a commit, on no branch, of `parent` with the checkout's uncommitted and untracked work. Returns `parent` if
 * there is none.
 */
export async function commitUncommittedWork(inCheckout: Git, parent: string): Promise<string> {
  const git = inCheckout.at(await inCheckout.run("rev-parse", "--show-toplevel"));
  const [head, onHead] = await Promise.all([git.run("rev-parse", "HEAD"), treeOfCheckout(git)]);
  const tree = head === parent ? onHead : await transplant(git, head, onHead, parent);
  if (tree === (await git.run("rev-parse", `${parent}^{tree}`))) return parent;
  return git.as("Opal").run("commit-tree", "--no-gpg-sign", "-p", parent, "-m", "Uncommitted work", tree);
}
