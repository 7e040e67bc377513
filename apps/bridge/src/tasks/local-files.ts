// Copies into a worktree the files that git leaves behind: agents' local settings, and what `.worktreeinclude` names.
import { constants, existsSync, lstatSync, statSync } from "node:fs";
import { copyFile, mkdir, realpath, symlink } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { OpalError } from "@opal/core";
import { type CheckoutStatus, filesAt, type Git } from "@opal/git";
import { vendors } from "@opal/vendors";

const INCLUDE_FILE = ".worktreeinclude";
const MAX_WARNINGS = 5;

/** Paths from the top of the owner's checkout. */
export interface LocalFiles {
  forAgents: string[];
  included: string[];
}

const lookAt = (path: string) => lstatSync(path, { throwIfNoEntry: false });

/** For `a/b/c` these are `a` and `a/b`. */
const foldersAbove = (path: string) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

const isBehindLink = (root: string, path: string) =>
  foldersAbove(path).some((folder) => lookAt(join(root, folder))?.isDirectory() === false);

/** Every vendor's files are wanted, because a task can fall back to another vendor, or be reviewed by one. */
async function filesForAgents(checkout: string, { untracked, ignored }: CheckoutStatus): Promise<string[]> {
  const names = [...vendors.values()].flatMap(({ projectFiles = [] }) => projectFiles);
  const found = new Set<string>();
  for (const entry of [...untracked, ...ignored]) {
    for (const folder of ["", ...foldersAbove(entry.replace(/\/$/, "")).map((each) => `${each}/`)]) {
      for (const wanted of names.map((name) => folder + name)) {
        if (`${entry}/`.startsWith(`${wanted}/`)) found.add(entry);
        // A settings folder that is ignored as a whole is a single entry.
        else if (entry.endsWith("/") && wanted.startsWith(entry) && !isBehindLink(checkout, wanted)) found.add(wanted);
      }
    }
  }
  const present = [...found].filter((path) => lookAt(join(checkout, path)));
  const files = await Promise.all(present.map((path) => filesAt(checkout, path)));
  return files.flat().filter((path) => !path.split("/").includes(".git"));
}

async function includedFiles(owner: Git, status: CheckoutStatus): Promise<string[]> {
  if (!lookAt(join(owner.folder, INCLUDE_FILE))?.isFile()) return [];
  const ignored = new Set(status.ignored);
  const isIgnored = (path: string) => ignored.has(path) || foldersAbove(path).some((each) => ignored.has(`${each}/`));
  const named = await owner.list("ls-files", "--others", "--ignored", `--exclude-from=${INCLUDE_FILE}`, "-z");
  // Git lists a nested repository, such as another worktree, as a folder.
  return named.filter((path) => !path.endsWith("/") && isIgnored(path));
}

/** `owner` must be at the top of the checkout. */
export async function findLocalFiles(owner: Git, status: CheckoutStatus): Promise<LocalFiles> {
  const [forAgents, included] = await Promise.all([filesForAgents(owner.folder, status), includedFiles(owner, status)]);
  return { forAgents, included };
}

/** Copies the files that the worktree lacks. A file that cannot be copied draws a warning. */
export async function copyLocalFiles(
  checkout: string,
  worktree: string,
  { forAgents, included }: LocalFiles,
): Promise<{ copied: string[]; warnings: string[] }> {
  const paths = new Set([...forAgents, ...included]);

  async function copy(path: string): Promise<void> {
    const [source, target] = [join(checkout, path), join(worktree, path)];
    await mkdir(dirname(target), { recursive: true });
    if (lstatSync(source).isSymbolicLink()) {
      const linked = relative(checkout, await realpath(source));
      const leadsOut = /^\.\.(\/|$)/.test(linked);
      const isFile = statSync(source).isFile();
      // People link their own instructions from a folder of dotfiles. But a repository's list must not reach outside.
      if (leadsOut && !(isFile && forAgents.includes(path)))
        throw new OpalError("forbidden", "It is a link that leads out of the checkout.");
      if (!leadsOut && (!isFile || paths.has(linked) || existsSync(join(worktree, linked))))
        return symlink(relative(dirname(target), join(worktree, linked)) || ".", target);
    }
    await copyFile(source, target, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
  }

  const [copied, warnings]: [string[], string[]] = [[], []];
  for (const path of paths) {
    try {
      if (isBehindLink(worktree, path))
        throw new OpalError("conflict", "In the worktree, a link or a file has the place of its folder.");
      if (lookAt(join(worktree, path))) continue;
      await copy(path);
      copied.push(path);
    } catch (error) {
      warnings.push(`${JSON.stringify(path)} was not copied to its worktree. ${OpalError.from(error).message}`);
    }
  }
  const untold = warnings.splice(MAX_WARNINGS).length;
  if (untold) warnings.push(`${untold} more files were not copied to its worktree.`);
  return { copied, warnings };
}
