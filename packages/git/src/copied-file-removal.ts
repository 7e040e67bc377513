// Takes the files that were copied into a worktree, such as `.env`, out of whatever the child staged or committed.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Git } from "./git.ts";
import { providedIn, updateProvided } from "./provided-files.ts";
import { entriesOf, isFolder } from "./worktree-files.ts";

/** The headers of a commit that its replacement keeps, each with its placeholder in `git log --format`. */
const KEPT_HEADERS = Object.entries({
  GIT_AUTHOR_NAME: "%an",
  GIT_AUTHOR_EMAIL: "%ae",
  GIT_AUTHOR_DATE: "%aI",
  GIT_COMMITTER_NAME: "%cn",
  GIT_COMMITTER_EMAIL: "%ce",
  GIT_COMMITTER_DATE: "%cI",
});

export class CopiedFileRemoval {
  /** The copied files that had to be taken out of something. */
  readonly removed = new Set<string>();
  readonly paths: Set<string>;
  readonly #git: Git;
  readonly #gitFolder: string;

  static async in(git: Git, gitFolder: string, base: string): Promise<CopiedFileRemoval> {
    const { copied } = providedIn(gitFolder);
    // A task can get a new base, in which the owner has begun to track a file that was copied.
    const tracked = copied.length ? await entriesOf(git, base) : undefined;
    return new CopiedFileRemoval(git, gitFolder, new Set(copied.filter((path) => !tracked?.has(path))));
  }

  private constructor(git: Git, gitFolder: string, paths: Set<string>) {
    this.#git = git;
    this.#gitFolder = gitFolder;
    this.paths = paths;
  }

  /** Returns the tree without the copied files. */
  async fromTree(tree: string): Promise<string> {
    if (!this.paths.size) return tree;
    const entries = await entriesOf(this.#git, tree);
    const found = [...this.paths].filter((path) => entries.has(path) && !isFolder(entries.get(path)));
    if (!found.length) return tree;
    for (const path of found) this.removed.add(path);
    return this.#git.withOwnIndex(async (own) => {
      await own.run("read-tree", tree);
      await own.feed(found, "update-index", "--force-remove", "-z", "--stdin");
      return own.run("write-tree");
    });
  }

  /** Rewrites the commits from `base` to `head`, and returns the new head. */
  async fromHistory(head: string, base: string): Promise<string> {
    if (!this.paths.size) return head;
    const replacements = new Map<string, string>();
    const order = ["--reverse", "--topo-order", "--format=%H %T %P"];
    for (const line of await this.#git.list("log", ...order, `${base}..${head}`, "--")) {
      const [commit = "", tree = "", ...parents] = line.trim().split(" ");
      const cleanTree = await this.fromTree(tree);
      if (cleanTree === tree && !parents.some((parent) => replacements.has(parent))) continue;
      const newParents = parents.map((parent) => replacements.get(parent) ?? parent);
      replacements.set(commit, await this.#replace(commit, cleanTree, newParents));
    }
    if (replacements.size) {
      const { replacedCommits } = providedIn(this.#gitFolder);
      updateProvided(this.#gitFolder, { replacedCommits: [...replacedCommits, ...replacements.keys()] });
    }
    return replacements.get(head) ?? head;
  }

  async #replace(commit: string, tree: string, parents: string[]): Promise<string> {
    const format = [...KEPT_HEADERS.map(([, placeholder]) => placeholder), "%B"].join("%x00");
    const fields = (await this.#git.run("log", "-1", "--encoding=UTF-8", `--format=${format}`, commit, "--")).split(
      "\0",
    );
    const headers = Object.fromEntries(KEPT_HEADERS.map(([variable], index) => [variable, fields[index]]));
    return this.#git.with(headers, "i18n.commitEncoding=UTF-8").withOwnIndex((own, _index, scratch) => {
      const message = join(scratch, "message");
      writeFileSync(message, fields.at(-1) ?? "");
      const parentOptions = parents.flatMap((parent) => ["-p", parent]);
      return own.run("commit-tree", "--no-gpg-sign", ...parentOptions, "-F", message, tree);
    });
  }
}

/** Takes the copied files out of a branch to which nothing more is committed, and returns those that it held. */
export async function removeCopiedFiles(git: Git, gitFolder: string, branch: string, base: string): Promise<string[]> {
  const tip = await git.ask("rev-parse", "--verify", `refs/heads/${branch}`);
  if (!tip) return [];
  const copies = await CopiedFileRemoval.in(git, gitFolder, base);
  const cleanTip = await copies.fromHistory(tip, base);
  if (cleanTip !== tip) await git.run("update-ref", "-m", "Remove copied files", `refs/heads/${branch}`, cleanTip, tip);
  return [...copies.removed];
}
