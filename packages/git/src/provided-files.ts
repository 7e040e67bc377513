// Records the files in a worktree that Opal or the set-up command put there, and that are thus not the child's work.
import { createHash } from "node:crypto";
import { createReadStream, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { lstat, readdir, readlink } from "node:fs/promises";
import { join } from "node:path";
import type { Git } from "./git.ts";
import { submodulesOf } from "./submodules.ts";

/** It is kept in the worktree's git folder, so it goes when the worktree does. */
const RECORD = "opal-provided.json";

interface Provided {
  /** The paths that were copied from the owner's checkout. They must never be committed. */
  copied: string[];
  /** Each copied or installed path, with its fingerprint at that time. */
  fingerprints: [string, string][];
  /** The ignored files that an earlier round's child left. A later set-up command does not get the credit for them. */
  leftByChild: string[];
  /** The child's commits that held a copied file, and were replaced by commits without it. */
  replacedCommits: string[];
}

export function providedIn(gitFolder: string): Provided {
  const path = join(gitFolder, RECORD);
  if (existsSync(path)) return JSON.parse(readFileSync(path, "utf8"));
  return { copied: [], fingerprints: [], leftByChild: [], replacedCommits: [] };
}

export function updateProvided(gitFolder: string, changes: Partial<Provided>): void {
  const path = join(gitFolder, RECORD);
  writeFileSync(`${path}.new`, JSON.stringify({ ...providedIn(gitFolder), ...changes }), { flush: true });
  renameSync(`${path}.new`, path);
}

/** Lists the files and links at or below a path. Links are not followed. */
export async function filesAt(root: string, path: string): Promise<string[]> {
  const name = path.replace(/\/$/, "");
  const stats = await lstat(join(root, name));
  if (!stats.isDirectory()) return stats.isFile() || stats.isSymbolicLink() ? [name] : [];
  const files: string[][] = [];
  for (const child of await readdir(join(root, name), { withFileTypes: true })) {
    if (child.isDirectory()) files.push(await filesAt(root, `${name}/${child.name}`));
    else if (child.isFile() || child.isSymbolicLink()) files.push([`${name}/${child.name}`]);
  }
  return files.flat();
}

/** Copied files are known by their content. Installed files can be too many to read, and are known by their times. */
async function fingerprintOf(path: string, method: "content" | "times"): Promise<string> {
  const stats = await lstat(path, { bigint: true });
  if (stats.isSymbolicLink()) return `link ${await readlink(path)}`;
  if (method === "times") {
    // Some package managers link one file into many projects, and each new link moves the file's change time.
    return `times ${stats.mode} ${stats.size} ${stats.ino} ${stats.mtimeNs} ${stats.nlink > 1 ? "" : stats.ctimeNs}`;
  }
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return `content ${stats.mode} ${hash.digest("hex")}`;
}

/** Returns those of the files and folders that hold anything but provided files in their first state. */
export async function withoutProvided(worktree: string, gitFolder: string, paths: string[]): Promise<string[]> {
  const fingerprints = new Map(providedIn(gitFolder).fingerprints);
  if (!fingerprints.size) return paths;
  async function isProvided(path: string): Promise<boolean> {
    const files = await filesAt(worktree, path);
    for (const file of files) {
      const known = fingerprints.get(file);
      if (!known) return false;
      if (known !== (await fingerprintOf(join(worktree, file), known.startsWith("times") ? "times" : "content")))
        return false;
    }
    return files.length > 0;
  }
  const others: string[] = [];
  for (const path of paths) if (!(await isProvided(path).catch(() => false))) others.push(path);
  return others;
}

/** Lists every ignored file of a checkout and its submodules. */
export async function ignoredFiles(git: Git): Promise<string[]> {
  const files: string[][] = [];
  for (const path of await git.list("ls-files", "--others", "--ignored", "--exclude-standard", "-z"))
    files.push(path.endsWith("/") ? await filesAt(git.folder, path) : [path]);
  for (const { path } of await submodulesOf(git)) {
    if (!existsSync(join(git.folder, path, ".git"))) continue;
    files.push((await ignoredFiles(git.at(join(git.folder, path)))).map((file) => `${path}/${file}`));
  }
  return files.flat();
}

export async function noteCopiedFiles(worktree: string, gitFolder: string, copied: string[]): Promise<void> {
  const fingerprints: Provided["fingerprints"] = [];
  for (const path of copied) fingerprints.push([path, await fingerprintOf(join(worktree, path), "content")]);
  updateProvided(gitFolder, { copied, fingerprints });
}

/** Call this before a set-up command runs in a worktree that a child has worked in. */
export async function noteFilesOfChild(git: Git, gitFolder: string): Promise<void> {
  updateProvided(gitFolder, { leftByChild: await withoutProvided(git.folder, gitFolder, await ignoredFiles(git)) });
}

/** Call this when a set-up command has ended, before the child starts. */
export async function noteInstalledFiles(git: Git, gitFolder: string): Promise<void> {
  const provided = providedIn(gitFolder);
  const fingerprints = new Map(provided.fingerprints);
  const [copied, leftByChild] = [new Set(provided.copied), new Set(provided.leftByChild)];
  for (const path of await ignoredFiles(git)) {
    if (leftByChild.has(path)) continue;
    // A file that cannot be read gets no fingerprint, and so keeps the worktree.
    const method = copied.has(path) ? "content" : "times";
    const fingerprint = await fingerprintOf(join(git.folder, path), method).catch(() => undefined);
    if (fingerprint) fingerprints.set(path, fingerprint);
  }
  updateProvided(gitFolder, { fingerprints: [...fingerprints] });
}
