// Makes a commit as `git commit` would, with the user's hooks, identity and signing, but moves no branch.
import { accessSync, constants, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { type Env, OpalError, printable } from "@opal/core";
import { execa } from "execa";
import { Git } from "./git.ts";
import { withoutGitHookVariables } from "./hook-variables.ts";

interface Draft {
  tree: string;
  message: string;
}

interface Order extends Draft {
  branch: string;
  parent: string;
  /** A folder that may be created and deleted, in which the hooks see the files of the commit. */
  scratch: string;
}

/** Runs git with the user's own settings. `Git` would turn the hooks off. */
const asUser = (cwd: string, env: Env) =>
  execa({ cwd, env: withoutGitHookVariables(env), extendEnv: false, reject: false, stdin: "ignore", all: true });

async function hooksFolder(git: Git, env: Env): Promise<string> {
  return resolve(git.folder, (await asUser(git.folder, env)("git", ["rev-parse", "--git-path", "hooks"])).stdout);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Links the checkout's ignored files, such as `node_modules`, into the scratch folder, because hooks need them. */
async function lendIgnoredFiles(git: Git, scratch: string): Promise<string[]> {
  const lent: string[] = [];
  for (const entry of await git.list("ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z")) {
    const path = entry.replace(/\/$/, "");
    if (existsSync(join(scratch, path)) || !existsSync(dirname(join(scratch, path)))) continue;
    symlinkSync(join(git.folder, path), join(scratch, path));
    lent.push(path);
  }
  return lent;
}

/** Runs the hooks that may refuse or edit a commit. They run in a copy, so that a refusal leaves nothing to undo. */
async function passHooks(git: Git, env: Env, { tree, message, branch, scratch }: Order): Promise<Draft> {
  const hooks = await hooksFolder(git, env);
  // This folder is inside the checkout's own, so that `includeIf "gitdir:…"` settings apply to the hooks too.
  const gitFolder = join(await git.run("rev-parse", "--absolute-git-dir"), "opal-hooks");
  const messageFile = join(gitFolder, "COMMIT_EDITMSG");
  const calls = Object.entries({
    "pre-commit": [],
    "prepare-commit-msg": [messageFile, "message"],
    "commit-msg": [messageFile],
  }).filter(([name]) => isProgram(join(hooks, name)));
  if (!calls.length) return { tree, message };

  const clear = () => Promise.all([scratch, gitFolder].map((path) => rm(path, { recursive: true, force: true })));
  await clear();
  try {
    for (const folder of [scratch, gitFolder]) mkdirSync(folder, { recursive: true, mode: 0o700 });
    // These files make a worktree that git does not list, so a kill leaves no record of it behind.
    writeFileSync(join(gitFolder, "commondir"), resolve(git.folder, await git.run("rev-parse", "--git-common-dir")));
    writeFileSync(join(gitFolder, "HEAD"), `ref: refs/heads/${branch}\n`);
    writeFileSync(join(scratch, ".git"), `gitdir: ${gitFolder}\n`);
    writeFileSync(messageFile, `${message}\n`);
    const copy = Git.in(scratch, env);
    await copy.run("read-tree", "--reset", "-u", tree);
    const lent = await lendIgnoredFiles(git, scratch);
    for (const [name, args] of calls) {
      const run = asUser(scratch, { ...env, GIT_EDITOR: ":" });
      const { failed, all } = await run("git", ["-c", `core.hooksPath=${hooks}`, "hook", "run", name, "--", ...args]);
      if (failed)
        throw new OpalError(
          "conflict",
          `Your ${name} hook refused the commit. Nothing was changed.\n${all.slice(-4000)}`.trim(),
        );
      if (all) process.stderr.write(`${printable(all)}\n`);
    }
    // A hook's `git add --all` takes a link to an ignored folder for a new file.
    await copy.feed(lent, "update-index", "--force-remove", "-z", "--stdin");
    return { tree: await copy.run("write-tree"), message: readFileSync(messageFile, "utf8") };
  } finally {
    await clear();
  }
}

/** Returns the new commit, which is on no branch yet. */
export async function commitAsUser(git: Git, env: Env, order: Order): Promise<string> {
  const { tree, message } = await passHooks(git, env, order);
  if (!message.trim()) throw new OpalError("invalid_input", "The commit message is empty. Nothing was changed.");
  const signs = (await git.ask("config", "--bool", "commit.gpgSign")) === "true";
  return git.run("commit-tree", ...(signs ? ["-S"] : []), "-p", order.parent, "-m", message.trim(), tree);
}

/** Runs the `post-commit` hook. As in git, its failure does not undo the commit. */
export async function announceCommit(git: Git, env: Env): Promise<void> {
  const { all } = await asUser(git.folder, env)("git", ["hook", "run", "--ignore-missing", "post-commit"]);
  if (all) process.stderr.write(`${printable(all)}\n`);
}
