import { existsSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { newId } from "@opal/core";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { reservePort } from "../src/tasks/ports.ts";
import { closeWorktree, headOf, noteSetupDone, openWorktree, saveWork } from "../src/tasks/worktrees.ts";

const PROJECT = `git config --global user.name u; git config --global user.email u@u
  git config --global protocol.file.allow always
  git init -q project; cd project; echo a >a; printf '.env*\\nnode_modules/\\nout/\\n.claude/\\n' >.gitignore
  printf '.env*\\n!.env.production\\nnotes\\n' >.worktreeinclude; git add .; git commit -qm Start; echo SECRET >.env`;

/** Opens a worktree of a project that `script` has changed. */
async function open(script = "", plan = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "opal-preparation-")));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  const env = { HOME: home, PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  const shellIn = (cwd) => async (text) => (await execa("sh", ["-ec", text], { cwd, env, extendEnv: false })).stdout;
  await shellIn(home)(`${PROJECT}\n${script}`);
  const place = { home: join(home, ".opal"), env };
  const task = { id: newId(), cwd: join(home, "project"), round: 1, child: "child", worktree: true, plan };
  task.base = await headOf(place, task);
  const folder = await openWorktree(place, task, async (warnings) => void Object.assign(task, { warnings }));
  async function finish() {
    const { changes, warnings } = await saveWork(place, task);
    return { ...(await closeWorktree(place, task, changes)), warnings };
  }
  return { place, task, folder, finish, inWorktree: shellIn(folder), inProject: shellIn(task.cwd) };
}

test("local instructions and included files are copied, and neither keep the worktree nor reach its branch", async () => {
  const { task, inWorktree, finish } =
    await open(`mkdir -p .claude/worktrees node_modules/x sub; echo outside >../outside
    touch CLAUDE.local.md sub/AGENTS.override.md .claude/settings.local.json .claude/worktrees/w sub/.env.test
    touch node_modules/x/CLAUDE.md .env.production notes; ln -s ../outside .env.out; ln -s "$PWD/.env" .env.in`);
  expect((await inWorktree("find . ! -type d ! -name '.git*' | LC_ALL=C sort")).split("\n")).toEqual(
    [".claude/settings.local.json", ".env", ".env.in", ".worktreeinclude", "CLAUDE.local.md", "a"]
      .concat("sub/.env.test", "sub/AGENTS.override.md")
      .map((path) => `./${path}`),
  );
  expect(await inWorktree("readlink .env.in; touch .env; echo 2 >>a")).toBe(".env");
  const warnings = [expect.stringMatching(/changes to "notes"\./), expect.stringMatching(/env.out.*leads out/)];
  expect(task.warnings).toEqual(warnings);
  expect(await finish()).toEqual({ branch: expect.any(String), files: ["a"], warnings });
});

test("nothing is copied through a link that the base has in place of a folder", async () => {
  const script = `mkdir ../elsewhere; git checkout -qb other; ln -s "$HOME/elsewhere" sub; git add sub; git commit -qm Link
    git checkout -q -; mkdir sub; touch sub/.env`;
  const { task, inProject } = await open(script, { baseRef: "other" });
  expect(await inProject("ls -A ../elsewhere; git rev-parse other")).toBe(task.base);
  expect(task.warnings).toEqual([expect.stringContaining('"sub/.env" was not copied')]);
  await expect(open("", { baseRef: "--all" })).rejects.toThrow('The base "--all" is no branch or commit');
});

test.for([
  ["stages it", "git add -f .env"],
  ["stops ignoring it", "echo >.gitignore"],
  ["commits it", "git add -f .env a; git commit -qm Mine; echo b >b; git add b; git commit -qm More"],
  ["commits and removes it", "git add -f .env; git commit -qm Mine; git rm -q --cached .env; git commit -qm Undo"],
])("a copied file is in no commit of any branch if the child %s", async ([, script]) => {
  const { inWorktree, inProject, finish } = await open();
  await inWorktree(`echo 2 >>a; ${script}`);
  const { branch, worktree, elsewhere, warnings } = await finish();
  expect([worktree, elsewhere, warnings]).toEqual([undefined, undefined, [expect.stringContaining('".env" off')]]);
  expect(await inProject("git log --all --patch")).not.toContain("SECRET");
  expect(await inProject(`git show ${branch}:a`)).toBe("a\n2");
  if (script.includes("Mine")) expect(await inProject(`git log --format='%an %s' ${branch}`)).toContain("u Mine");
});

test("a copied file is taken off the branch even if the child leaves git in the middle of something", async () => {
  const { inWorktree, inProject, finish } = await open();
  await inWorktree("echo 2 >>a; git add -f .env a; git commit -qm Mine; git bisect start");
  expect(await finish()).toMatchObject({ files: ["a"], warnings: [expect.stringContaining('".env" off')] });
  expect(await inProject("git log --all --patch")).not.toContain("SECRET");
});

test.for([
  ["true", undefined],
  ["echo MORE >>.env", ".env"],
  ["echo 2 >node_modules/x/index.js", "node_modules/"],
  ["echo 1 >node_modules/x/new.js", "node_modules/"],
])("after a set-up, `%s` leaves the worktree holding %s", async ([script, held]) => {
  const { place, task, inWorktree, finish } = await open();
  await inWorktree("mkdir -p node_modules/x; echo 1 >node_modules/x/index.js; echo PORT >>.env");
  await noteSetupDone(place, task);
  await inWorktree(script);
  expect((await finish()).holds).toEqual(held && [`files that are not on its branch: "${held}"`]);
});

test("a later round's set-up does not make the child's ignored files disposable", async () => {
  const { place, task, inWorktree, finish } = await open("", { setup: "install" });
  await inWorktree("mkdir out; echo report >out/report");
  task.round = 2;
  await openWorktree(place, task);
  await inWorktree("mkdir node_modules; touch node_modules/x");
  await noteSetupDone(place, task);
  expect((await finish()).holds).toEqual(['files that are not on its branch: "out/"']);
});

test("the owner's changes are in the worktree, and are not the task's own", async () => {
  const { inWorktree, finish } = await open("echo mine >>a; echo draft >draft", { withChanges: true });
  expect(await inWorktree("cat a draft; git status --short; git ls-files .env; echo b >b")).toBe("a\nmine\ndraft");
  expect(await finish()).toEqual({ branch: expect.any(String), files: ["b"], warnings: [] });
});

test("nested submodules come from the owner's copies, with a commit that was never pushed", async () => {
  const { inWorktree, finish } = await open(`for name in inner outer; do git init -q ../$name
      (cd ../$name; echo $name >file; git add .; git commit -qm Start); done
    (cd ../outer; git submodule -q add "$HOME/inner" inner; git commit -qm Inner)
    git submodule -q add "$HOME/outer" lib; git submodule -q update --init --recursive; rm -rf ../inner ../outer
    (cd lib; git checkout -q --detach; echo local >file; git commit -qam Local); git commit -qam Library`);
  expect(await inWorktree("cat lib/file lib/inner/file; git status --short")).toBe("local\ninner");
  expect(await inWorktree("git -C lib remote get-url origin")).toMatch(/\/outer$/);
  expect(await finish()).toEqual({ files: [], warnings: [] });
});

test("a preparation that a kill cut short is repeated, or removed without a trace", async () => {
  const { place, task, folder, inWorktree, inProject, finish } = await open();
  const cutShort = () => inWorktree("rm a; : >.env").then(() => writeFileSync(`${folder}.preparing`, ""));
  task.round = 2;
  await cutShort();
  await openWorktree(place, task);
  expect(await inWorktree("cat a .env")).toBe("a\nSECRET");
  await cutShort();
  expect(await finish()).toEqual({ files: [], warnings: [] });
  expect([existsSync(folder), existsSync(`${folder}.preparing`)]).toEqual([false, false]);
  expect(await inProject("git branch --list 'opal/*'")).toBe("");
});

test("a task keeps its port, unless another task or program has it", async () => {
  const port = await reservePort({ id: "first" });
  expect(await reservePort({ id: "first", port })).toBe(port);
  expect(await reservePort({ id: "second", port })).not.toBe(port);
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  const taken = server.address().port;
  expect(await reservePort({ id: "third", port: taken })).not.toBe(taken);
});
