// Moves a checkout to a new commit, and keeps the user's staged and unstaged work as it is.
import { existsSync, lstatSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Env, OpalError } from "@opal/core";
import { execa } from "execa";
import { Git } from "./git.ts";
import { withoutGitHookVariables } from "./hook-variables.ts";
import { isAncestor, mergeTrees } from "./tree-merge.ts";
import { copyIndex } from "./worktree-snapshot.ts";

/** The trees that the index and the files are to move between. */
interface Moves {
  index: [from: string, to: string];
  files: [from: string, to: string];
}

interface Landing extends Moves {
  checkout: string;
  branch: string;
  parent: string;
  commit: string;
}

const WAIT_FOR_EARLIER_RUN_MS = 60_000;

/**
 * The only steps that change the checkout. They run in a session of their own, so that they finish even if the command
 * is killed. Each may be repeated, and a step that git refuses undoes those before it.
 */
const STEPS = `
journal=$1 ref=$2 parent=$3 commit=$4 old_index=$5 new_index=$6 old_files=$7 new_files=$8
exec 2>"$journal/errors" >/dev/null
echo $$ >"$journal/pid"
trap 'rm -f "$journal/pid"' EXIT
g() { git -c core.hooksPath=/dev/null -c core.fsmonitor=false -c submodule.recurse=false "$@"; }
[ "$(g symbolic-ref HEAD)" = "$ref" ] || { echo "Another branch is checked out now." >&2; exit 1; }
[ "$(g rev-parse "$ref")" = "$commit" ] || g update-ref -m "commit: opal task merge" "$ref" "$commit" "$parent" || exit 1
if g read-tree -m -i "$old_index" "$new_index"; then
  if (export GIT_INDEX_FILE="$journal/index"; g -c core.sparseCheckout=false read-tree -m -u "$old_files" "$new_files"); then
    : >"$journal/done"
    g update-index -q --refresh
    exit 0
  fi
  g read-tree -m -i "$new_index" "$old_index"
fi
g update-ref -m "opal task merge: undo" "$ref" "$parent" "$commit"
exit 1`;

/** Returns the first part of the path that is not a real folder on disk, or the whole path if all of it is. */
function firstNonFolder(top: string, path: string): { path: string; kind: "file" | "folder" | "missing" } {
  let walked = "";
  for (const name of path.split("/")) {
    walked = walked ? `${walked}/${name}` : name;
    const stats = lstatSync(join(top, walked), { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return { path: walked, kind: stats ? "file" : "missing" };
  }
  return { path, kind: "folder" };
}

/**
 * Fills an index with `tree`, and then with what is on disk at `paths`, ignored or not. Returns the folders at those
 * paths that hold untracked files, which git would delete if they are ignored.
 */
async function readDisk(own: Git, tree: string, paths: string[]): Promise<string[]> {
  await own.run("read-tree", tree);
  const present = new Set<string>();
  const absent: string[] = [];
  const occupied: string[] = [];
  for (const path of paths) {
    const found = firstNonFolder(own.folder, path);
    if (found.kind === "file") present.add(found.path);
    else if (found.kind === "missing") absent.push(path);
    else if (await own.run("ls-files", "--others", "--", path)) occupied.push(path);
  }
  await own.feed(absent, "update-index", "--force-remove", "-z", "--stdin");
  await own.feed([...present], "update-index", "--add", "--replace", "-z", "--stdin");
  return occupied;
}

/** Works out how the index and the files follow a move from `head` to `target`, or names the files that cannot. */
export async function planLanding(git: Git, head: string, target: string): Promise<Moves | { conflicts: string[] }> {
  const gitFolder = await git.run("rev-parse", "--absolute-git-dir");
  const staged = await git.withOwnIndex((own, index) => {
    copyIndex(gitFolder, index);
    return own.run("write-tree");
  });
  const index = await mergeTrees(git, head, staged, target);
  if (index.conflicts.length) return index;
  // A file that a sparse checkout leaves out is missing from disk, but the user has not deleted it.
  const flagged = await git.list("ls-files", "-t", "-z");
  const skipped = new Set(flagged.filter((record) => record.startsWith("S ")).map((record) => record.slice(2)));
  const paths = (await git.changedPaths(staged, index.tree)).filter(
    (path) => !skipped.has(path) || existsSync(join(git.folder, path)),
  );
  return git.withOwnIndex(async (own) => {
    const occupied = await readDisk(own, staged, paths);
    const onDisk = await own.run("write-tree");
    const files = await mergeTrees(git, staged, onDisk, index.tree);
    const conflicts = [...files.conflicts, ...occupied];
    return conflicts.length ? { conflicts } : { index: [staged, index.tree], files: [onDisk, files.tree] };
  });
}

/** Carries a landing out. The folder `journal` records it first, so that `resumeLanding` can tell how far it got. */
export async function land(env: Env, journal: string, landing: Landing): Promise<void> {
  const { checkout, branch, parent, commit, index, files } = landing;
  const git = Git.in(checkout, env);
  mkdirSync(journal, { recursive: true });
  writeFileSync(join(journal, "landing.new"), JSON.stringify(landing), { flush: true });
  renameSync(join(journal, "landing.new"), join(journal, "landing.json"));
  rmSync(join(journal, "index.lock"), { force: true });
  const own = git.with(
    { GIT_INDEX_FILE: join(journal, "index"), GIT_LITERAL_PATHSPECS: "1" },
    "core.sparseCheckout=false",
  );
  await readDisk(own, files[0], await git.changedPaths(...files));
  const args = [journal, `refs/heads/${branch}`, parent, commit, ...index, ...files];
  const { failed, shortMessage } = await execa("/bin/sh", ["-c", STEPS, "sh", ...args], {
    cwd: checkout,
    env: withoutGitHookVariables(env),
    extendEnv: false,
    detached: true,
    stdio: "ignore",
    reject: false,
  });
  if (!failed) return;
  const errors = join(journal, "errors");
  const cause = existsSync(errors) ? readFileSync(errors, "utf8").trim() : shortMessage;
  throw new OpalError("conflict", `Git could not update the checkout ${checkout}: ${cause}`, {
    hint: "Remove the cause, and merge again.",
  });
}

function isUnderWay(journal: string): boolean {
  try {
    const pid = Number(readFileSync(join(journal, "pid"), "utf8"));
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Finishes the landing of an earlier run and returns it, if that run got as far as moving the branch. */
export async function resumeLanding(git: Git, env: Env, journal: string): Promise<Landing | undefined> {
  const file = join(journal, "landing.json");
  if (!existsSync(file)) return undefined;
  const deadline = performance.now() + WAIT_FOR_EARLIER_RUN_MS;
  while (isUnderWay(journal) && performance.now() < deadline) await sleep(50);
  const landing: Landing = JSON.parse(readFileSync(file, "utf8"));
  const ref = `refs/heads/${landing.branch}`;
  if (!(await isAncestor(git, landing.commit, ref))) {
    rmSync(journal, { recursive: true, force: true });
    return undefined;
  }
  if (!existsSync(join(journal, "done")) && (await git.run("rev-parse", ref)) === landing.commit)
    await land(env, journal, landing);
  return landing;
}
