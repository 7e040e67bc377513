import { existsSync } from "node:fs";
import { appendFile, mkdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { StartOptions } from "@opal/agent-client/for-vendors";
import { realPath } from "@opal/platform";
import { execa } from "execa";

const existing = (folder: string, names: string[]) => names.map((name) => join(folder, name)).filter(existsSync);

/**
 * The entries of a permission profile that let a command commit, which Codex's own sandbox does not. Git's hooks and
 * settings stay read-only, because they name programs that would later run outside the sandbox.
 */
export async function accessForCommits({ cwd, env }: StartOptions): Promise<Record<string, "read" | "write">> {
  const git = (...args: string[]) => execa("git", args, { cwd, env, extendEnv: false, stdin: "ignore", reject: false });
  const [folders, worktreeConfig] = await Promise.all([
    git("rev-parse", "--git-dir", "--git-common-dir"),
    git("config", "--bool", "extensions.worktreeConfig"),
  ]);
  if (folders.failed) return {};
  const [own, common] = folders.stdout.split("\n").map((path) => resolve(cwd, path));
  if (!own || !common || !existsSync(own) || !existsSync(common)) return {};
  const [ownFolder, commonFolder] = [realPath(own), realPath(common)];
  const isLinked = ownFolder !== commonFolder;

  // A profile that protects a missing path makes the sandbox fail to start now and then, so these are made, empty.
  try {
    if (!isLinked) await mkdir(join(ownFolder, "hooks"), { recursive: true });
    if (worktreeConfig.stdout === "true") await appendFile(join(ownFolder, "config.worktree"), "");
  } catch {
    // What cannot be protected is not opened, and the model has to ask in order to commit.
    return {};
  }

  // Git makes its lock files beside the index and HEAD, so the checkout's own git folder is writable as a whole.
  const shared = isLinked ? existing(commonFolder, ["objects", "refs", "reftable", "logs", "lfs"]) : [];
  const guarded = existing(ownFolder, [
    "config",
    "config.worktree",
    "hooks",
    "commondir",
    "gitdir",
    "modules",
    "worktrees",
  ]);
  return Object.fromEntries([
    ...[ownFolder, ...shared].map((path) => [path, "write"]),
    ...guarded.map((path) => [path, "read"]),
  ]);
}
