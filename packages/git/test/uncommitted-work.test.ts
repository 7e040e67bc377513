import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { commitUncommittedWork, Git, statusOf } from "../src/index.ts";

async function repository(script) {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), "opal-git-test-")));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  const env = { HOME: cwd, PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  const preamble = `save() { git add -A; git -c user.name=u -c user.email=u@u commit -qm "$1"; }\n`;
  const shell = async (text) => (await execa("sh", ["-ec", preamble + text], { cwd, env, extendEnv: false })).stdout;
  await shell(
    `git init -q; mkdir src; seq 20 >a; echo b >b; echo c >src/c; echo .env >.gitignore; save Start; ${script}`,
  );
  return { git: Git.in(cwd, env), shell };
}

test("staged, unstaged and untracked work becomes a commit, and the checkout and its index stay as they are", async () => {
  const { git, shell } = await repository(`echo staged >>a; git add a; echo unstaged >>a; rm b; echo n >'new file'
    echo secret >.env; git init -q nested; git config status.showUntrackedFiles no; touch src/c`);
  const state = () => shell("cksum .git/index a; ls -A; git for-each-ref");
  const before = await state();
  expect(await statusOf(git)).toEqual({
    changed: ["a", "b"],
    untracked: ["nested/", "new file"],
    ignored: [".env"],
    dirtySubmodules: [],
  });
  const commit = await commitUncommittedWork(git.at(join(git.folder, "src")), await git.run("rev-parse", "HEAD"));
  expect(await git.changedPaths("HEAD", commit)).toEqual(["a", "b", "new file"]);
  expect(await git.run("show", `${commit}:a`)).toMatch(/staged\nunstaged$/);
  expect(await state()).toBe(before);
});

test("a clean checkout needs no commit, even if it is sparse", async () => {
  const { git } = await repository("git sparse-checkout set --sparse-index nothing");
  const head = await git.run("rev-parse", "HEAD");
  expect(await commitUncommittedWork(git, head)).toBe(head);
});

test("on another base, only the uncommitted changes are added, and a clash is named", async () => {
  const { git, shell } = await repository(`git checkout -qb other; echo 21 >>a; echo theirs >b; save Other
    git checkout -q -; echo later >later; save Later; (echo 0; seq 20) >a`);
  const other = await git.run("rev-parse", "other");
  const commit = await commitUncommittedWork(git, other);
  expect(await git.changedPaths(other, commit)).toEqual(["a"]);
  expect(await git.run("show", `${commit}:a`)).toBe(await shell("seq 0 21"));
  await shell("echo mine >b");
  await expect(commitUncommittedWork(git, other)).rejects.toThrow(/do not apply.*\bb\b/s);
});
