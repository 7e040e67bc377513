// Merges and records trees in the object store alone. Nothing here touches a checkout, an index or a ref.
import { OpalError } from "@opal/core";
import type { Git } from "./git.ts";

/** Makes a commit for Opal's own bookkeeping, which needs neither the user's identity nor a signature. */
export function internalCommit(git: Git, tree: string, parents: string[], message: string): Promise<string> {
  const flags = [...new Set(parents)].flatMap((parent) => ["-p", parent]);
  return git.as("Opal").run("commit-tree", "--no-gpg-sign", ...flags, "-m", message, `${tree}^{tree}`);
}

export async function isAncestor(git: Git, ancestor: string, descendant: string): Promise<boolean> {
  return (await git.ask("merge-base", "--is-ancestor", ancestor, descendant)) !== undefined;
}

/** Applies the changes from `base` to `theirs` to `ours`. Each may be a commit or a tree. */
export async function mergeTrees(
  git: Git,
  base: string,
  ours: string,
  theirs: string,
): Promise<{ tree: string; conflicts: string[] }> {
  // Before version 2.40 git cannot be told the merge base, so the three trees get a small history of their own.
  const root = await internalCommit(git, base, [], "Base");
  const sides = [await internalCommit(git, ours, [root], "Ours"), await internalCommit(git, theirs, [root], "Theirs")];
  const merge = ["merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", ...sides];
  const { exitCode, stdout, stderr } = await git.attempt([], ...merge);
  const [tree, ...paths] = stdout.split("\0").filter(Boolean);
  if (!tree || (exitCode !== 0 && exitCode !== 1))
    throw new OpalError("unsupported", `git merge-tree failed. Merging needs git 2.38 or later. ${stderr}`);
  if (exitCode === 1 && !paths.length)
    throw new OpalError("conflict", "The changes conflict over a folder that was renamed. Nothing was changed.");
  // Git names a file that is in a folder's way after the side that it came from.
  return { tree, conflicts: [...new Set(paths.map((path) => path.replace(/~[\da-f]{40,64}$/, "")))] };
}
