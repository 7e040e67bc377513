import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { newId } from "@opal/core";
import { execa } from "execa";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { closeWorktree, headOf, openWorktree, saveWork } from "../src/tasks/worktrees.ts";

const root = realpathSync(mkdtempSync(join(tmpdir(), "opal-worktrees-")));
const envIn = (home) => ({ HOME: home, PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" });

/** In a script, `g` is git as a child would call it to get its way. */
const PREAMBLE = `g() { git -c user.name=c -c user.email=c@c -c commit.gpgSign=false -c core.hooksPath=/dev/null \
  -c core.safecrlf=false -c protocol.file.allow=always "$@"; }
save() { g add -f "$1"; g commit -qm "$1" -- "$1"; }
`;
const shell = (home, cwd, script, reject = true) =>
  execa("sh", ["-ec", PREAMBLE + script], { cwd, env: envIn(home), extendEnv: false, reject });

beforeAll(() =>
  shell(
    root,
    root,
    `g init -q library; (cd library; echo library >l.txt; save l.txt)
    g init -q template; cd template; mkdir src; for name in a b c d e f src/g; do echo "$name" >$name.txt; done
    printf 'out/\\nnode_modules/\\n' >.gitignore; ln -s a.txt alias; g submodule -q add "$HOME/library" lib
    g add .; g commit -qm Start; mkdir node_modules; echo mine >node_modules/pad.js
    echo "the user's" >>a.txt; g stash -q`,
  ),
);
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** Each is run in the user's repository before the task, or by the child in its worktree. */
const SETTINGS = {
  hidesUntracked: "git config status.showUntrackedFiles no",
  hidesSubmodules: "git config diff.ignoreSubmodules all; git config submodule.lib.ignore all",
  excludes: "echo '*.txt' >~/ignore; git config --global core.excludesFile ~/ignore",
  noFileMode: "git config core.fileMode false",
  ignoreStat: "git config core.ignoreStat true",
  ignoreCase: "git config core.ignoreCase true",
  noSymlinks: "git config core.symlinks false",
  splitIndex: "git config core.splitIndex true; git config core.untrackedCache true",
  noReflog: "git config core.logAllRefUpdates false",
  crlf: "git config core.autocrlf true; git config core.safecrlf true",
  crlfInput: "git config core.autocrlf input",
  lossyFilter: `echo '*.txt filter=strip' >~/attributes; git config core.attributesFile ~/attributes
    git config filter.strip.clean "sed /WORK/d"`,
  hooks: `mkdir -p ~/hooks; for hook in pre-commit reference-transaction; do
    printf '#!/bin/sh\\nexit 1\\n' >~/hooks/$hook; chmod +x ~/hooks/$hook; done; git config core.hooksPath ~/hooks`,
  signing: "git config commit.gpgSign true; git config gpg.program false",
  noIdentity: "git config user.useConfigOnly true",
  colour: "git config color.ui always; git config log.showSignature true",
};

/** Each writes the text $W, which must be found again. With `stays`, no setting lets the worktree go. */
const DEEDS = {
  adds: { script: "echo $W >new.txt" },
  addsOddName: { script: `echo $W >"$(printf ':(x) *\\n"é')"` },
  addsOtherCase: { script: "echo $W >A.txt" },
  addsCrlf: { script: "printf '%s\\r\\n' $W >dos.txt", text: (word) => `${word}\r` },
  edits: { script: "echo $W >>a.txt" },
  replacesFileByFolder: { script: "rm d.txt; mkdir d.txt; echo $W >d.txt/inner" },
  replacesFolderByFile: { script: "rm -r src; echo $W >src" },
  assumesUnchanged: { script: "git update-index --assume-unchanged b.txt; echo $W >>b.txt" },
  skipsWorktree: { script: "git update-index --skip-worktree c.txt; echo $W >>c.txt" },
  commits: { script: "echo $W >committed; save committed" },
  onlyStages: { script: "echo $W >staged; g add staged; rm staged" },
  movesToOwnBranch: { script: "g checkout -qb own; echo $W >own; save own" },
  addsBadlyEncodedName: { script: `echo $W >"$(printf 'latin\\351')" || echo $W >out/latin`, stays: true },
  writesIgnored: { script: "mkdir -p out; echo $W >out/report.md", stays: true },
  commitsDetached: { script: "g checkout -q --detach; echo $W >loose; save loose; g checkout -q -", stays: true },
  commitsAside: { script: "g checkout -qb side; echo $W >side; save side; g checkout -q -", stays: true },
  resetsCommit: { script: "echo $W >undone; save undone; g reset -q HEAD~; rm undone", stays: true },
  stashes: { script: "echo $W >stashed; g add stashed; g stash -q -- stashed", stays: true },
  writesInEmptySubmodule: { script: "mkdir -p lib; echo $W >lib/note", stays: true, last: true },
  editsSubmodule: { script: "g submodule -q update --init; echo $W >>lib/l.txt", stays: true },
  commitsInSubmodule: { script: "g submodule -q update --init; cd lib; echo $W >sub; save sub", stays: true },
  nestsRepository: { script: "g init -q nested; echo $W >nested/file", stays: true },
  commitsNestedRepository: {
    script: "g init -q inner; (cd inner; echo $W >f; save f); g add inner; g commit -q --allow-empty -m inner",
    stays: true,
  },
  leavesConflict: {
    script: `g checkout -qb theirs; echo theirs >clash; g add .; g commit -qm t; g checkout -q -
      echo $W >clash; save clash; g merge theirs || true`,
    stays: true,
    last: true,
  },
  leavesRebase: {
    script: "echo $W >rebased; save rebased; g rebase --autostash --exec false HEAD~ || true",
    stays: true,
    last: true,
  },
  cutsLink: { script: "echo $W >orphan; rm .git", stays: true, last: true },
};

/** Runs a task whose child is a shell script. */
async function runTask(script, prepare = "") {
  const home = mkdtempSync(join(root, "home-"));
  const project = join(home, "project");
  await shell(home, home, `cp -RP ../template project; cd project; ${prepare}`);
  const place = { home: join(home, ".opal"), env: envIn(home) };
  const task = { id: newId(), cwd: project, round: 1, child: "child", worktree: true };
  task.base = await headOf(place, task);
  const folder = await openWorktree(place, task);
  task.childId = "child";
  await shell(home, folder, script);
  const { changes: saved, warnings } = await saveWork(place, task);
  const changes = await closeWorktree(place, task, saved);
  const inProject = async (command) => (await shell(home, project, command, false)).stdout;
  return { place, task, project, folder, saved, changes, warnings, inProject };
}

/** All text in the commits that the result names, and in the worktree that it names. */
async function namedText({ changes: { branch, elsewhere = [], worktree }, inProject }) {
  const commits = [branch ?? "HEAD", ...elsewhere.map(({ commit }) => commit)].join(" ");
  const inCommits = `git rev-list --objects --no-object-names ${commits} | git cat-file --batch`;
  return inProject(`${inCommits}; ${worktree ? `find ${worktree} -type f -exec cat {} +` : ""}`);
}

async function expectNothingLost(deeds, usersSettings, childsSettings) {
  const script = (names) => names.map((name) => SETTINGS[name]).join("\n");
  // A deed that leaves git in the middle of something comes last, and alone.
  const done = [...deeds.filter((name) => !DEEDS[name].last), ...deeds.filter((name) => DEEDS[name].last).slice(0, 1)];
  const steps = done.map((name) => `(W=WORK-${name}-; ${DEEDS[name].script})`);
  const outcome = await runTask([script(childsSettings), ...steps].join("\n"), script(usersSettings));
  const text = await namedText(outcome);
  for (const name of done) expect(text.includes((DEEDS[name].text ?? String)(`WORK-${name}-`)), name).toBe(true);
  expect(existsSync(outcome.folder)).toBe(Boolean(outcome.changes.worktree));
  return outcome;
}

test("whatever the git settings, what a child wrote is in a commit that the result names, or on disk", async () => {
  const settings = fc.subarray(Object.keys(SETTINGS), { maxLength: 5 });
  // Half of the draws have only deeds that let the worktree go, since a kept one proves little.
  const plain = Object.keys(DEEDS).filter((name) => !DEEDS[name].stays);
  const deeds = fc.oneof(
    ...[plain, Object.keys(DEEDS)].map((names) => fc.subarray(names, { minLength: 1, maxLength: 3 })),
  );
  const fates = new Set();
  await fc.assert(
    fc.asyncProperty(deeds, settings, settings, async (...drawn) => {
      fates.add((await expectNothingLost(...drawn)).changes.worktree ? "kept" : "removed");
    }),
    { seed: 12, numRuns: 25, endOnFailure: true },
  );
  expect(fates).toEqual(new Set(["kept", "removed"]));
}, 300_000);

test.for(Object.keys(DEEDS))("a worktree stays only if it has to, when its child %s", async (name) => {
  const harmless = ["hidesUntracked", "hidesSubmodules", "noReflog", "hooks", "signing", "noIdentity", "colour"];
  const { changes } = await expectNothingLost([name], harmless, []);
  expect(Boolean(changes.worktree), String(changes.holds)).toBe(Boolean(DEEDS[name].stays));
});

test.for([
  ["an untouched submodule", "g submodule -q update --init", ""],
  ["line endings that git converts", "", SETTINGS.crlf],
  ["links that are checked out as files", "", SETTINGS.noSymlinks],
  ["a sparse checkout", "", "git sparse-checkout set nothing"],
  ["a sparse index", "", "git sparse-checkout set --sparse-index nothing"],
  ["an amended commit", "echo draft >n; save n; echo x >n; g commit -qa --amend -m n", ""],
  ["an empty folder", "mkdir -p out/empty", ""],
])("%s does not keep a worktree, or show as a change", async ([, script, prepare]) => {
  const { changes, inProject } = await runTask(`${script}\necho x >n`, prepare);
  expect(changes).toEqual({ branch: expect.any(String), files: ["n"] });
  expect((await inProject("git worktree list")).split("\n")).toHaveLength(1);
});

test("deletions and modes are committed, also where git is told to overlook them", async () => {
  const script = "git update-index --skip-worktree b.txt; rm b.txt; chmod +x a.txt; ln -s a.txt inner";
  const { changes, inProject } = await runTask(script, SETTINGS.noFileMode);
  expect(changes).toEqual({ branch: expect.any(String), files: ["a.txt", "b.txt", "inner"] });
  expect(await inProject(`git ls-tree ${changes.branch} a.txt`)).toMatch(/^100755/);
});

test.for([
  ["leads out of the worktree", "ln -s ~/project/node_modules node_modules"],
  ["the child has committed", "ln -s ../../../project/node_modules node_modules; save node_modules"],
  ["stays inside the worktree", "ln -s src node_modules"],
])("merging the branch does not replace the user's folder by a link that %s", async ([, script]) => {
  const { changes, project, inProject } = await runTask(`${script}; echo 2 >>a.txt`);
  expect(changes).toMatchObject({ files: ["a.txt"], holds: [expect.stringContaining("node_modules")] });
  await inProject(`g merge ${changes.branch}`);
  expect(readFileSync(join(project, "a.txt"), "utf8")).toBe("a\n2\n");
  expect(readFileSync(join(project, "node_modules/pad.js"), "utf8")).toBe("mine\n");
});

test("a conflict is named, and its markers are not committed", async () => {
  const { changes, inProject } = await runTask(`W=ours; ${DEEDS.leavesConflict.script}`);
  expect(changes.holds).toContain("an unfinished merge with conflicts");
  expect(await inProject(`git show ${changes.branch}:clash`)).toBe("ours");
});

test("if the commit fails, the result says why and where the work is", async () => {
  const broken =
    "echo 'new filter=f' >.gitattributes; git config filter.f.clean false; git config filter.f.required true";
  const { changes, warnings, folder } = await runTask(`${broken}; echo x >new`);
  expect(warnings).toEqual([expect.stringMatching(/could not be committed.*filter/s)]);
  expect(changes).toMatchObject({ worktree: folder, holds: [expect.stringContaining('"new"')] });
});

test("the commits of a worktree that was deleted are still found", async () => {
  const { changes, warnings, inProject } = await runTask(`W=x; ${DEEDS.commitsDetached.script}; rm -rf "$PWD"`);
  expect(warnings).toEqual([expect.stringContaining("was deleted")]);
  expect(await inProject(`git show ${changes.elsewhere[0].ref}:loose`)).toBe("x");
  expect((await inProject("git worktree list")).split("\n")).toHaveLength(1);
});

test("a removal that a kill cut short is finished by the next bridge, with the same result", async () => {
  const { place, task, folder, saved, changes } = await runTask("echo x >n");
  mkdirSync(`${folder}.deleted`);
  writeFileSync(`${folder}.deleted/a.txt`, "a\n");
  expect(await closeWorktree(place, task, saved)).toEqual(changes);
  expect(existsSync(`${folder}.deleted`)).toBe(false);
});

test("a worktree that a child has worked in is not made anew when its child has to be started again", async () => {
  const { place, task, folder } = await runTask("mkdir out; echo r >out/report.md");
  await openWorktree(place, task);
  expect(readFileSync(join(folder, "out/report.md"), "utf8")).toBe("r\n");
});
