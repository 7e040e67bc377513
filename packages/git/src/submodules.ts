// Fills a worktree's submodules from the copies in the owner's checkout, without the network.
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { OpalError } from "@opal/core";
import type { Git } from "./git.ts";

interface Submodule {
  name: string;
  path: string;
  commit: string;
}

/** The submodules that both `.gitmodules` and the index name. */
export async function submodulesOf(git: Git): Promise<Submodule[]> {
  if (!existsSync(join(git.folder, ".gitmodules"))) return [];
  const settings = await git.ask("config", "--file", ".gitmodules", "-z", "--get-regexp", "^submodule\\..*\\.path$");
  const names = new Map<string, string>();
  for (const setting of settings?.split("\0") ?? []) {
    const [, name, path] = /^submodule\.(.+)\.path\n(.+)$/s.exec(setting) ?? [];
    // The name becomes a folder, and a cloned repository must not be able to choose one outside the git folder.
    if (name && path && !name.split(/[/\\]/).includes("..")) names.set(path, name);
  }
  return (await git.list("ls-files", "--stage", "-z")).flatMap((record) => {
    const [, commit, path = ""] = /^160000 (\w+) 0\t(.+)$/s.exec(record) ?? [];
    const name = names.get(path);
    return commit && name ? [{ name, path, commit }] : [];
  });
}

async function cloneAt(source: Git, clone: Git, gitFolder: string, commit: string): Promise<void> {
  mkdirSync(dirname(gitFolder), { recursive: true });
  const options = ["--quiet", "--no-checkout", "--origin=origin", `--separate-git-dir=${gitFolder}`];
  await source.with({}, "protocol.file.allow=always").run("clone", ...options, "--", source.folder, clone.folder);
  // The owner has these two commits, even if no branch does. As remote refs they do not count as the child's work.
  await clone.ask("update-ref", "refs/remotes/owner/checked-out", "HEAD");
  await clone.run("update-ref", "refs/remotes/owner/start", commit);
  await clone.run("checkout", "--quiet", "--force", "--detach", commit);
  const url = await source.ask("config", "remote.origin.url");
  if (url) await clone.run("config", "--", "remote.origin.url", url);
}

/**
 * Checks out, in a new worktree, each submodule that the owner has checked out, and theirs in turn. Returns a warning
 * for each one that it had to leave empty.
 */
export async function copySubmodules(ownersCheckout: string, git: Git, gitFolder: string): Promise<string[]> {
  const warnings: string[] = [];
  for (const { name, path, commit } of await submodulesOf(git)) {
    const [source, clone] = [git.at(join(ownersCheckout, path)), git.at(join(git.folder, path))];
    // A sparse checkout has no folder for a submodule that it leaves out.
    if (!existsSync(join(source.folder, ".git")) || !existsSync(clone.folder)) continue;
    const clonesGitFolder = join(gitFolder, "modules", name);
    try {
      await cloneAt(source, clone, clonesGitFolder, commit);
      warnings.push(...(await copySubmodules(source.folder, clone, clonesGitFolder)));
    } catch (error) {
      for (const folder of [clone.folder, clonesGitFolder]) rmSync(folder, { recursive: true, force: true });
      mkdirSync(clone.folder);
      const cause = OpalError.from(error).message;
      warnings.push(`The submodule ${JSON.stringify(path)} is empty, because it could not be copied: ${cause}`);
    }
  }
  return warnings;
}
