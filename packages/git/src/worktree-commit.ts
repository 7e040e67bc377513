// Commits what a child left in its worktree, with git's plumbing, so that no hook, signature or identity is needed.
import { copyFileSync, existsSync, lstatSync } from "node:fs";
import { basename, dirname, isAbsolute, join, normalize } from "node:path";
import { CopiedFileRemoval } from "./copied-file-removal.ts";
import type { Git } from "./git.ts";
import { compareWithDisk, entriesOf, isFolder, keepsModes, MODES } from "./worktree-files.ts";

interface Commit {
  branch: string;
  /** The commit that the worktree began at. */
  base: string;
  /** The top of the owner's checkout, where the branch is likely to be merged. */
  ownersCheckout: string;
  author: string;
  message: string;
}

/**
 * Returns the files that a sparse checkout leaves out. They are missing from disk, but must not be committed as
 * deleted.
 */
async function outsideSparseCheckout(git: Git): Promise<Set<string>> {
  if ((await git.ask("config", "--bool", "core.sparseCheckout")) !== "true") return new Set();
  const records = await git.list("ls-files", "-t", "-z");
  return new Set(records.filter((record) => record.startsWith("S ")).map((record) => record.slice(2)));
}

/**
 * The child's links that must not be merged: those that lead out of the worktree, and those that would
 * replace an untracked folder of the owner's, such as `node_modules`.
 */
async function harmfulLinks(git: Git, tree: string, { base, ownersCheckout }: Commit): Promise<string[]> {
  const [before, after] = [await entriesOf(git, base), await entriesOf(git, tree)];
  const harmful: string[] = [];
  for (const [path, { mode, objectId }] of after) {
    if (mode !== MODES.link || before.get(path)?.objectId === objectId) continue;
    const target = await git.run("cat-file", "blob", objectId);
    const leadsOut = isAbsolute(target) || /^\.\.(\/|$)/.test(normalize(join(dirname(path), target)));
    const owners = join(ownersCheckout, path);
    const replacesFolder = !isFolder(before.get(path)) && existsSync(owners) && lstatSync(owners).isDirectory();
    if (leadsOut || replacesFolder) harmful.push(path);
  }
  return harmful;
}

async function treeOfDisk(git: Git, staged: string, commit: Commit, copies: CopiedFileRemoval): Promise<string> {
  const { changed, missing, submodules } = await compareWithDisk(git, staged);
  const leftOut = await outsideSparseCheckout(git);
  return git.with({}, `core.fileMode=${keepsModes(git.folder)}`).withOwnIndex(async (own) => {
    await own.run("read-tree", staged);
    const deleted = missing.filter((path) => !leftOut.has(path));
    await own.feed(deleted, "update-index", "--force-remove", "-z", "--stdin");
    // Git lists a nested repository as a folder. A commit could only point to it, and not hold its files.
    const added = (await own.list("ls-files", "--others", "--exclude-standard", "-z")).filter(
      (path) => !path.endsWith("/") && lstatSync(join(git.folder, path), { throwIfNoEntry: false }),
    );
    const present = [
      ...changed,
      ...added.filter((path) => !copies.paths.has(path)),
      ...submodules.map(({ path }) => path),
    ];
    await own.feed(present, "update-index", "--add", "--replace", "-z", "--stdin");
    const links = await harmfulLinks(git, await own.run("write-tree"), commit);
    if (links.length)
      await own.feed(links, "reset", "--quiet", commit.base, "--pathspec-from-file=-", "--pathspec-file-nul");
    const tree = await own.run("write-tree");
    // Some copied files were never ignored. The others are worth a word if the child's rules have exposed them.
    const exposed = added.filter((path) => copies.paths.has(path));
    if (exposed.length && (await git.changedPaths(commit.base, tree)).some((path) => basename(path) === ".gitignore"))
      for (const path of exposed) copies.removed.add(path);
    return tree;
  });
}

/**
 * Commits to the branch, which must be checked out. Ignored files, nested repositories and harmful links stay out. So do
 * the files that were copied in; it returns those that the child had committed, staged or stopped ignoring.
 */
export async function commitWork(git: Git, gitFolder: string, commit: Commit): Promise<string[]> {
  const { branch, base, author, message } = commit;
  const head = await git.run("rev-parse", "HEAD");
  // Read a copy of the index, because a child that was killed may have left the real one locked.
  const index = await git.withOwnIndex((own, copy) => {
    copyFileSync(join(gitFolder, "index"), copy);
    return own.run("write-tree");
  });
  const copies = await CopiedFileRemoval.in(git, gitFolder, base);
  const cleanHead = await copies.fromHistory(head, base);
  const staged = await copies.fromTree(index);
  const final = await treeOfDisk(git, staged, commit, copies);

  const committer = git.as(author);
  let tip = cleanHead;
  async function add(tree: string, subject: string): Promise<void> {
    if ((await git.changedPaths(tip, tree)).length)
      tip = await committer.run("commit-tree", "--no-gpg-sign", "-p", tip, "-m", subject, tree);
  }
  // A version that is only in the index gets a commit of its own.
  const stagedPaths = new Set(await git.changedPaths(cleanHead, staged));
  if ((await git.changedPaths(staged, final)).some((path) => stagedPaths.has(path)))
    await add(staged, `${message}, as it was staged`);
  await add(final, message);
  if (tip !== head) await committer.run("update-ref", "-m", message, `refs/heads/${branch}`, tip, head);
  if (index !== final) await git.run("reset", "--quiet");
  return [...copies.removed];
}
