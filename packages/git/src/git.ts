import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { clip, type Env, OpalError } from "@opal/core";
import { execa } from "execa";
import { withoutGitHookVariables } from "./hook-variables.ts";

/** These override any git settings that would run hooks, hide a change, or refuse to record one. */
const OVERRIDES = [
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "core.ignoreStat=false",
  "core.safecrlf=false",
  "core.splitIndex=false",
  "core.logAllRefUpdates=true",
  "log.showSignature=false",
  "submodule.recurse=false",
  "color.ui=false",
];

/** Runs git in one folder. */
export class Git {
  readonly folder: string;
  readonly #env: Env;
  readonly #settings: string[];

  static in(folder: string, env: Env): Git {
    return new Git(folder, withoutGitHookVariables(env), OVERRIDES);
  }

  private constructor(folder: string, env: Env, settings: string[]) {
    this.folder = folder;
    this.#env = env;
    this.#settings = settings;
  }

  /** Returns a `Git` with the same settings for another folder. */
  at(folder: string): Git {
    return new Git(folder, withoutGitHookVariables(this.#env), this.#settings);
  }

  /** Returns a `Git` for the same folder with more variables and settings. */
  with(env: Env, ...settings: string[]): Git {
    return new Git(this.folder, { ...this.#env, ...env }, [...this.#settings, ...settings]);
  }

  /** Returns a `Git` that makes commits under this name, so that the user needs no identity. */
  as(name: string): Git {
    const email = "opal@localhost";
    return this.with({
      GIT_AUTHOR_NAME: name,
      GIT_AUTHOR_EMAIL: email,
      GIT_COMMITTER_NAME: name,
      GIT_COMMITTER_EMAIL: email,
    });
  }

  /** Works on a git folder directly, whether or not its checkout still exists. */
  static ofGitFolder(gitFolder: string, env: Env): Git {
    return Git.in(gitFolder, env).with({ GIT_DIR: gitFolder, GIT_WORK_TREE: gitFolder });
  }

  /** Returns the output, and throws if git fails. */
  run(...args: string[]): Promise<string> {
    return this.feed([], ...args);
  }

  /** Gives git these records on its standard input, each ended by a NUL. */
  async feed(records: string[], ...args: string[]): Promise<string> {
    const { exitCode, stdout, stderr } = await this.attempt(records, ...args);
    if (exitCode !== 0)
      throw new OpalError("conflict", `git ${args[0]} failed in ${this.folder}: ${clip(stderr, 2000)}`);
    return stdout;
  }

  /** Like `feed`, for commands whose output matters even when they exit with an error. */
  async attempt(records: string[], ...args: string[]) {
    const settings = this.#settings.flatMap((setting) => ["-c", setting]);
    const { failed, exitCode, stdout, stderr, shortMessage } = await execa("git", [...settings, ...args], {
      cwd: this.folder,
      env: this.#env,
      extendEnv: false,
      input: records.map((record) => `${record}\0`).join(""),
      maxBuffer: 2 ** 28,
      reject: false,
    });
    return { exitCode: failed ? exitCode || -1 : 0, stdout: stdout ?? "", stderr: stderr || shortMessage || "" };
  }

  /** Returns the output, or undefined if git fails. Use it for commands that answer "no" by failing. */
  ask(...args: string[]): Promise<string | undefined> {
    return this.run(...args).catch(() => undefined);
  }

  /** Returns the output split into records: at each NUL if `-z` is given, and otherwise into lines. */
  async list(...args: string[]): Promise<string[]> {
    return (await this.run(...args)).split(args.includes("-z") ? "\0" : "\n").filter(Boolean);
  }

  /** The paths that differ between two trees. */
  changedPaths(from: string, to: string): Promise<string[]> {
    return this.list("diff-tree", "-r", "-z", "--name-only", "--no-renames", "--ignore-submodules=none", from, to);
  }

  /** Runs `work` with a scratch folder and an empty index. Flags in the real index could hide changed files. */
  async withOwnIndex<Result>(work: (git: Git, index: string, scratch: string) => Promise<Result>): Promise<Result> {
    const scratch = mkdtempSync(join(tmpdir(), "opal-git-"));
    const index = join(scratch, "index");
    try {
      const git = this.with({ GIT_INDEX_FILE: index, GIT_LITERAL_PATHSPECS: "1" }, "core.sparseCheckout=false");
      return await work(git, index, scratch);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }
}
