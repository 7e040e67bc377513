import { chmodSync, existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { programCommand } from "@opal/core";
import { liveIn } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect, onTestFinished } from "vitest";

const sh = { protocol: "acp", command: [process.execPath, join(import.meta.dirname, "shell-agent.mjs")] };
const LINES = Array.from({ length: 20 }, (_, index) => `line ${index + 1}\n`).join("");
const opal = programCommand("opal");

/** A shell command that replaces one line of a.txt. */
const setLine = (line, text) => `sed '${line}s/.*/${text}/' a.txt >a.new && mv a.new a.txt`;

async function startProject(world) {
  world.configure({ providers: { sh } });
  async function shell(script) {
    const { stdout, stderr, exitCode } = await world.run(["sh", "-ec", script]);
    expect(exitCode, stderr).toBe(0);
    return stdout;
  }
  world.write("project/a.txt", LINES);
  await shell(`git init -q -b main; git config user.name Ada; git config user.email ada@example.com
    mkdir sub; echo old >sub/old.txt; echo b >b.txt; printf 'deps/\\n*.local\\n' >.gitignore; git add .; git commit -qm Start`);
  const start = (steps, ...flags) =>
    world.json(["delegate", "--to", "sh", "--worktree", ...flags, "--", `Fix the parser.\nRUN ${steps}`]);
  const idOf = (started) => (started.tasks?.[0] ?? started).id;
  return {
    shell,
    start: async (...order) => idOf(await start(...order)),
    finish: async (...order) => (await world.json(["task", "wait", idOf(await start(...order))])).id,
    task: (...args) => world.opal(["task", ...args]),
    read: (path) => readFileSync(join(world.project, path), "utf8"),
    state: () => shell("git rev-parse HEAD; git status --porcelain --ignored; git diff; git diff --cached"),
    hook: (name, script) => chmodSync(world.write(`project/.git/hooks/${name}`, `#!/bin/sh\n${script}\n`), 0o755),
  };
}

test("a merge is the user's signed commit, passes their hooks, and leaves their uncommitted work", async ({
  world,
}) => {
  liveIn(world);
  const { shell, finish, task, read, state, hook } = await startProject(world);
  const id = await finish(
    `${setLine(10, "task")}; mv sub/old.txt sub/new.txt; printf '\\0\\377' >bin; chmod +x b.txt; printf 'caf\\351\\n' >latin`,
  );
  await shell("git config diff.noprefix true; git config color.ui always; git config diff.external false");
  await shell(`${opal.map((word) => `'${word}'`).join(" ")} task diff ${id} >../patch; git apply --index ../patch`);
  const patched = await shell("git write-tree; git reset -q --hard; git config --unset diff.external");
  await shell("git config --unset color.ui");
  expect((await world.json(["task", "compare"])).tasks).toMatchObject([
    { id, changes: { files: 5, added: 2, removed: 1 } },
  ]);

  await shell(
    `${setLine(1, "staged")}; git add a.txt; ${setLine(20, "unstaged")}; echo mine >notes; mkdir deps; : >deps/lint`,
  );
  const signer = world.write(
    "signer",
    "#!/bin/sh\ncat >/dev/null; printf '\\n[GNUPG:] SIG_CREATED \\n' >&2; echo signed\n",
  );
  chmodSync(signer, 0o755);
  await shell(`git config commit.gpgSign true; git config gpg.format openpgp; git config gpg.program '${signer}'`);
  await shell("git config core.hooksPath .git/hooks");
  const before = await state();
  hook("pre-commit", "echo spoiled >b.txt; echo 'Lint failed'; exit 1");
  expect((await task("merge", id)).stderr).toMatch(/pre-commit hook refused.*Lint failed/s);
  expect((await world.run([...opal, "run", "--name", "ann", "--", ...opal, "task", "merge", id])).stderr).toContain(
    "Only the human",
  );
  expect(await state()).toBe(before);

  hook("pre-commit", "test -f deps/lint && grep -q task a.txt && ! grep -q staged a.txt && git add --all");
  hook("commit-msg", 'echo "On: $(git branch --show-current)" >>"$1"');
  hook("post-commit", "git rev-parse HEAD >../announced");
  await shell(`cd sub; ${opal.map((word) => `'${word}'`).join(" ")} task merge ${id}`);
  expect(await shell("git rev-parse HEAD^{tree}")).toBe(patched);
  expect(await shell("git cat-file commit HEAD")).toMatch(
    /author Ada.*committer Ada.*gpgsig signed\n\nFix the parser\n.*On: main/s,
  );
  expect(read("../announced").trim()).toBe(await shell("git rev-parse HEAD"));
  expect(await shell("git status --porcelain -unormal")).toBe("MM a.txt\n?? notes");
  expect(await shell("git show :a.txt | grep -v line")).toBe("staged\ntask");
  expect(await shell("grep -v line a.txt")).toBe("staged\ntask\nunstaged");
  expect(statSync(join(world.project, "b.txt")).mode & 0o100).toBeTruthy();
  expect(await shell("git branch --list 'opal/*'; git worktree list | sed 1d")).toBe("");
});

test("what is in a merge's way is named, and a killed merge is finished without a second commit", async ({ world }) => {
  const { shell, finish, task, read, state, hook } = await startProject(world);
  const id = await finish("echo task >b.txt; echo task >x.local; echo task >deps; git add -f x.local");
  for (const [obstacle, removal, named] of [
    ["echo mine >b.txt", "git checkout -q b.txt", '"b.txt"'],
    ["echo mine >x.local", "rm x.local", '"x.local"'],
    ["mkdir deps; echo mine >deps/lib", "rm -r deps", '"deps"'],
    ["git checkout -q --detach", "git checkout -q main", "detached"],
    ["git rev-parse HEAD >.git/MERGE_HEAD", "rm .git/MERGE_HEAD", "unfinished merge"],
    [": >.git/index.lock", "rm .git/index.lock", "index.lock"],
  ]) {
    await shell(obstacle);
    const before = await state();
    expect((await task("merge", id)).stderr).toContain(named);
    expect(await state()).toBe(before);
    await shell(removal);
  }

  const killedMerge = () => world.run(["sh", "-c", 'echo $$ >../pid; exec "$@"', "sh", ...opal, "task", "merge", id]);
  const kill = `rm "$0"; kill -9 "$(cat '${world.project}/../pid')"; exit 1`;
  const before = await state();
  for (const name of ["pre-commit", "post-commit"]) {
    expect(await state()).toBe(before);
    hook(name, kill);
    expect((await killedMerge()).signal).toBe("SIGKILL");
  }
  expect(read("b.txt")).toBe("task\n");
  const { task: merged } = await world.json(["task", "merge", id]);
  expect(merged.merged).toEqual({ commit: await shell("git rev-parse HEAD"), branch: "main" });
  expect(await shell("git rev-list --count HEAD; git status --porcelain")).toBe("2");
});

test.for(["broker", "bridge"])(
  "a merge goes through, once, although the %s is killed in its middle",
  async (daemon, { world }) => {
    const { shell, finish, task, read, hook } = await startProject(world);
    const id = await finish("echo task >b.txt");
    const { pid } = await world.json([daemon, "status"]);
    hook("pre-commit", `kill -9 ${pid}`);
    expect((await task("merge", id)).exitCode).toBe(0);
    expect((await world.json([daemon, "status"])).pid).not.toBe(pid);
    expect(read("b.txt")).toBe("task\n");
    expect(await shell("git rev-list --count HEAD; git status --porcelain")).toBe("2");
    expect((await world.json(["task", "status", id])).merged.commit).toBe(await shell("git rev-parse HEAD"));
    expect((await task("compare", id)).stdout).toContain(`task-${id.slice(-8)} `);
  },
);

test("--resolve has the agent merge, and carried work stays out of the commit", async ({ world }) => {
  const { shell, finish, task, state } = await startProject(world);
  await shell(`${setLine(1, "carried")}; echo carried >notes`);
  const id = await finish(`${setLine(10, "task")}; echo task >b.txt`, "--with-changes");
  await shell("echo user >b.txt; git commit -qm Mine b.txt");
  const before = await state();
  expect((await task("merge", id)).stderr).toMatch(/"b.txt".*--resolve/s);
  // The shell agent does nothing about a mission in prose, so the conflict remains.
  expect((await task("merge", id, "--resolve")).stderr).toMatch(/resolving.*"b.txt"/s);
  expect(await state()).toBe(before);

  const [merge] = /git merge [\da-f]+/.exec((await world.json(["task", "status", id])).mission);
  await world.json(["task", "continue", id, `RUN ${merge}; echo both >b.txt; git commit -qam Resolve`]);
  await task("wait", id);
  await world.json(["task", "merge", id]);
  expect(await shell("git log -1 --format=%s; git show HEAD:b.txt HEAD:a.txt | grep -v line")).toBe(
    "Fix the parser\nboth\ntask",
  );
  expect(await shell("git status --porcelain; grep -v line a.txt")).toBe(" M a.txt\n?? notes\ncarried\ntask");
});

test("--resolve is refused where the task built on work that is still uncommitted", async ({ world }) => {
  const { shell, finish, task, read } = await startProject(world);
  await shell(setLine(1, "carried"));
  const id = await finish(setLine(2, "task"), "--with-changes");
  expect((await task("merge", id, "--resolve")).stderr).toContain("built on your uncommitted work in a.txt");
  await shell("git commit -qam Mine");
  await task("merge", id, "--message", "Add the task's line");
  expect(await shell("git log -1 --format=%B")).toBe("Add the task's line\n");
  expect(read("a.txt")).toMatch(/^carried\ntask\n/);
});

test("a running task shows its diff, and a dropped one can be recovered", async ({ world }) => {
  const { shell, start, task } = await startProject(world);
  const ready = join(world.project, "../ready");
  const id = await start(
    `echo new >new.txt; echo secret >x.local; pwd >${ready}.new; mv ${ready}.new ${ready}; sleep 600`,
  );
  await expect.poll(() => existsSync(ready), { timeout: 60_000 }).toBe(true);
  const worktree = readFileSync(ready, "utf8").trim();
  expect((await world.json(["task", "diff", id])).files).toEqual([{ path: "new.txt", added: 1, removed: 0 }]);
  expect(await shell(`git -C '${worktree}' status --porcelain`)).toBe("?? new.txt");
  expect((await task("drop", id)).stderr).toContain("has not ended");
  await task("cancel", id);
  await task("wait", id);
  expect((await task("merge", id)).stderr).toContain("--force");

  await shell(`echo late >'${worktree}/late.txt'`);
  const { commit, notes } = await world.json(["task", "drop", id]);
  expect(notes.join()).toContain("x.local");
  expect(existsSync(worktree)).toBe(false);
  expect(await shell(`git gc -q --prune=now; git show ${commit}:new.txt ${commit}:late.txt`)).toBe("new\nlate");
  expect(await shell("git branch --list 'opal/*'; git worktree list | sed 1d")).toBe("");
  expect((await world.json(["task", "drop", id])).commit).toBe(commit);
});

test("an agent gets a bounded diff and a comparison of its task", async ({ world }) => {
  await startProject(world);
  const [command, ...args] = [...opal, "run", "--name", "ann", "--", ...opal, "mcp"];
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command, args, env: world.env, cwd: world.project }));
  onTestFinished(() => client.close());
  const call = async (input) =>
    JSON.parse((await client.callTool({ name: "opal_task", arguments: input })).content[0].text);
  const { id: taskId } = await call({ to: "sh", worktree: true, mission: "RUN seq 20000 >big; echo small >small" });
  const whole = await call({ action: "diff", taskId });
  expect(whole.diff.length).toBeLessThanOrEqual(20_000);
  expect(whole.note).toContain("cut");
  expect((await call({ action: "diff", taskId, path: "small" })).diff).toContain("+small");
  expect((await call({ action: "compare" })).tasks).toMatchObject([{ id: taskId, changes: { files: 2 } }]);
});

test("a merge follows the user's staged rename, and asks before it records an unpushed submodule commit", async ({
  world,
}) => {
  const { shell, finish, task, read } = await startProject(world);
  const commit = "-c user.name=t -c user.email=t@localhost commit -q --allow-empty -m Step";
  await shell(`git init -q ../lib; git -C ../lib ${commit}
    git -c protocol.file.allow=always submodule add -q ../lib lib; git commit -qm Library`);
  const id = await finish(`${setLine(10, "task")}; git -C lib ${commit}`);
  await shell("git mv a.txt moved.txt");
  expect((await task("merge", id)).stderr).toContain("no remote has, in the submodules lib");
  const { notes } = await world.json(["task", "merge", id, "--force"]);
  expect(read("moved.txt")).toContain("task");
  expect(await shell("git diff --cached --name-status")).toBe("R100\ta.txt\tmoved.txt");
  const [, kept] = /repositories under (\S+)\./.exec(notes.join("\n"));
  expect(await shell(`git --git-dir='${kept}/lib' --work-tree=. cat-file -t "$(git rev-parse HEAD:lib)"`)).toBe(
    "commit",
  );
});
