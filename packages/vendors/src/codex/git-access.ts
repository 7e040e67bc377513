import { existsSync } from "node:fs";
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
  const found = await execa("git", ["rev-parse", "--git-dir", "--git-common-dir"], {
    cwd,
    env,
    extendEnv: false,
    stdin: "ignore",
    reject: false,
  });
  if (found.failed) return {};
  const [own, common] = found.stdout.split("\n").map((path) => resolve(cwd, path));
  if (!own || !common || !existsSync(own) || !existsSync(common)) return {};
  const [ownFolder, commonFolder] = [realPath(own), realPath(common)];
  const isLinked = ownFolder !== commonFolder;

  // Git makes its lock files beside the index and HEAD, so the checkout's own git folder is writable as a whole.
  const writable = [
    ownFolder,
    ...(isLinked ? existing(commonFolder, ["objects", "refs", "reftable", "logs", "lfs"]) : []),
  ];
  // While a command runs, Codex puts an empty file in place of a protected path that is missing. Git minds that for some.
  const readOnly = [
    ...["config.worktree", ...(isLinked ? [] : ["config", "hooks"])].map((name) => join(ownFolder, name)),
    ...existing(ownFolder, ["commondir", "gitdir", "modules", "worktrees"]),
  ];
  return Object.fromEntries([...writable.map((path) => [path, "write"]), ...readOnly.map((path) => [path, "read"])]);
}
