// Compares the files on disk with a commit. It avoids `git status`, because many settings hide changes from that.
import { createHash } from "node:crypto";
import { createReadStream, existsSync, lstatSync } from "node:fs";
import { lstat, readdir, readlink } from "node:fs/promises";
import { join } from "node:path";
import type { Git } from "./git.ts";

export const MODES = { file: "100644", program: "100755", link: "120000", submodule: "160000" };

interface Entry {
  mode: string;
  objectId: string;
}

interface Comparison {
  /** The paths that are on disk but not in the commit. A wholly new folder is listed once, with a final slash. */
  added: string[];
  /** The paths whose bytes or mode differ from the commit. */
  changed: string[];
  /** The paths that are in the commit but not on disk. */
  missing: string[];
  /** The submodules that are checked out, with the commit that is recorded for each. */
  submodules: { path: string; commit: string }[];
}

export async function entriesOf(git: Git, tree: string): Promise<Map<string, Entry>> {
  const entries = new Map<string, Entry>();
  for (const record of await git.list("ls-tree", "-r", "-t", "-z", "--full-tree", tree)) {
    const tab = record.indexOf("\t");
    const [mode = "", , objectId = ""] = record.slice(0, tab).split(" ");
    entries.set(record.slice(tab + 1), { mode, objectId });
  }
  return entries;
}

export const isFolder = (entry: Entry | undefined) => entry?.mode === "040000";

/** Whether the file system stores the executable bit. If it does not, every file seems executable, including `.git`. */
export const keepsModes = (checkout: string) => !(lstatSync(join(checkout, ".git")).mode & 0o100);

/** The id that git would give the bytes of this file or link, with no filter applied. */
async function objectIdOf(path: string, like: Entry): Promise<string> {
  const hash = createHash(like.objectId.length === 64 ? "sha256" : "sha1");
  const stats = await lstat(path);
  if (stats.isSymbolicLink()) {
    const target = await readlink(path, "buffer");
    return hash.update(`blob ${target.length}\0`).update(target).digest("hex");
  }
  hash.update(`blob ${stats.size}\0`);
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

async function holdsAnything(folder: string): Promise<boolean> {
  // A folder that cannot be read may hold anything.
  const children = await readdir(folder, { withFileTypes: true }).catch(() => undefined);
  if (!children || children.some((child) => !child.isDirectory())) return true;
  for (const { name } of children) if (await holdsAnything(join(folder, name))) return true;
  return false;
}

/** Compares byte for byte. Links are not followed. */
export async function compareWithDisk(git: Git, tree: string): Promise<Comparison> {
  const entries = await entriesOf(git, tree);
  const unseen = new Set([...entries.keys()].filter((path) => !isFolder(entries.get(path))));
  const found: Omit<Comparison, "missing"> = { added: [], changed: [], submodules: [] };
  const comparesModes = keepsModes(git.folder);

  async function matches(path: string, entry: Entry): Promise<boolean> {
    const stats = await lstat(path);
    const mode = stats.mode & 0o100 ? MODES.program : MODES.file;
    // With `core.symlinks` off, git checks a link out as a file that holds its target.
    const sameKind = stats.isSymbolicLink()
      ? entry.mode === MODES.link
      : entry.mode === MODES.link || entry.mode === mode || !comparesModes;
    return sameKind && (await objectIdOf(path, entry)) === entry.objectId;
  }

  async function walk(prefix: string): Promise<void> {
    for (const child of await readdir(join(git.folder, prefix), { withFileTypes: true })) {
      const path = prefix + child.name;
      const [onDisk, entry] = [join(git.folder, path), entries.get(path)];
      if (path === ".git") continue;
      if (child.isDirectory()) {
        const isSubmodule = entry?.mode === MODES.submodule;
        if (isSubmodule) unseen.delete(path);
        if (isFolder(entry)) await walk(`${path}/`);
        else if (isSubmodule && existsSync(join(onDisk, ".git")))
          found.submodules.push({ path, commit: entry.objectId });
        else if (await holdsAnything(onDisk)) found.added.push(`${path}/`);
      } else if (child.isFile() || child.isSymbolicLink()) {
        unseen.delete(path);
        if (!entry || isFolder(entry)) found.added.push(path);
        else if (!(await matches(onDisk, entry))) found.changed.push(path);
      }
      // A socket or a pipe holds no data.
    }
  }

  await walk("");
  return { ...found, missing: [...unseen] };
}

/** Returns the files that a checkout would not restore byte for byte, given its filters and line endings. */
function notRestorable(git: Git, commit: string, paths: string[]): Promise<string[]> {
  return git.withOwnIndex(async (own, _index, scratch) => {
    const entries = await entriesOf(git, commit);
    const copies = join(scratch, "files/");
    await own.run("read-tree", commit);
    await own.feed(paths, "checkout-index", `--prefix=${copies}`, "-z", "--stdin");
    const comparesModes = keepsModes(git.folder);
    async function fingerprint(root: string, path: string, entry: Entry): Promise<string> {
      const stats = await lstat(join(root, path));
      if (stats.isDirectory()) return "folder";
      const isProgram = comparesModes && stats.mode & 0o100;
      return `${stats.isSymbolicLink()} ${isProgram} ${await objectIdOf(join(root, path), entry)}`;
    }
    const lost: string[] = [];
    for (const path of paths) {
      const entry = entries.get(path);
      if (!entry || (await fingerprint(git.folder, path, entry)) !== (await fingerprint(copies, path, entry)))
        lost.push(path);
    }
    return lost;
  });
}

/** Returns every path in a checkout and its submodules that could not be restored from the commit. */
export async function filesNotIn(git: Git, commit: string): Promise<string[]> {
  const { added, changed, submodules } = await compareWithDisk(git, commit);
  const staged = await git.list(
    "diff-index",
    "--cached",
    "-z",
    "--name-only",
    "--no-renames",
    "--ignore-submodules=none",
    commit,
  );
  const paths = [...added, ...staged, ...(changed.length ? await notRestorable(git, commit, changed) : [])];
  for (const { path, commit } of submodules) {
    const inner = git.at(join(git.folder, path));
    // A repository that lies inside the worktree would be deleted with it, history and all.
    const isEmbedded = !lstatSync(join(inner.folder, ".git")).isFile();
    if (isEmbedded || (await inner.ask("rev-parse", "HEAD")) !== commit) paths.push(`${path}/`);
    else paths.push(...(await filesNotIn(inner, commit)).map((each) => `${path}/${each}`));
  }
  return [...new Set(paths)].sort();
}
