import { existsSync } from "node:fs";
import { join } from "node:path";
import { programCommand } from "@opal/core";
import { openTerminal, runExamples } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { gitIn } from "./conversations.ts";

const PATIENCE = { timeout: 60_000 };
const sh = { protocol: "acp", command: [process.execPath, join(import.meta.dirname, "shell-agent.mjs")] };

async function startRepository(world) {
  const git = gitIn(world);
  world.configure({ providers: { sh } });
  world.write("project/a.txt", "1\n");
  await git("init");
  await git("config", "user.name", "Ann");
  await git("config", "user.email", "ann@localhost");
  await git("add", ".");
  await git("commit", "--message", "Start");
  return git;
}

test("the guide's commands give one mission to two agents, and merge one's work", async ({ world, need }) => {
  need("jq");
  const git = await startRepository(world);
  const printed = await runExamples(world, "docs/work.md", {
    "claude,codex": "scripted,scripted",
    "'npm test'": "'test -f fix.txt' --permissions allow",
    "Fix the flaky parser test.": "write fix.txt fixed",
  });
  expect(printed).toContain("+fixed");
  expect(await git("show", "HEAD:fix.txt")).toBe("fixed");
  const { tasks } = await world.json(["task", "list"]);
  const common = { owner: { name: "human" }, groupId: tasks[0].groupId, check: { passed: true } };
  expect(tasks).toMatchObject([common, common]);
  expect(tasks.map(({ merged, dropped }) => [Boolean(merged), Boolean(dropped)]).sort()).toEqual([
    [false, true],
    [true, false],
  ]);
  for (const { createdAt, endedAt } of tasks) expect(createdAt < endedAt).toBe(true);
});

test("the human's task has their variables, and its unmerged branch keeps it from retention", async ({ world }) => {
  const git = await startRepository(world);
  const delegate = (...args) =>
    world.opal(["delegate", "--json", "--wait", ...args], { env: { COLOUR: "teal" }, reject: false });
  const made = JSON.parse((await delegate("--to", "sh", "--worktree", "RUN echo $COLOUR > made.txt")).stdout);
  expect(made).toMatchObject({ state: "completed", permissions: "workspace" });
  expect(await git("show", `${made.changes.branch}:made.txt`)).toBe("teal");
  const failed = await delegate("--to", "scripted", "exit");
  expect([failed.exitCode, JSON.parse(failed.stdout)]).toMatchObject([1, { state: "failed", permissions: "ask" }]);
  expect((await world.json(["delegate", "--base", "nowhere", "Go."])).error.code).toBe("not_found");

  world.write("project/a.txt", "2\n");
  const running = await world.json(["delegate", "--to", "scripted", "--worktree", "hang"]);
  const warnings = async () => (await world.json(["task", "status", running.id])).warnings;
  await expect.poll(warnings, PATIENCE).toContainEqual(expect.stringContaining("--with-changes"));
  const page = await world.json(["task", "list", "--limit", "1"]);
  expect(page).toMatchObject({ tasks: [{ state: "failed" }, { id: running.id }], remaining: 1 });
  expect((await world.opal(["task", "list", "--limit", "1"])).stdout).toContain(`--before ${page.nextBefore}`);
  expect(await world.json(["task", "list", "--before", page.nextBefore])).toMatchObject({ tasks: [{ id: made.id }] });

  world.configure({ broker: { retention_days: 1e-6 } });
  await world.json(["broker", "stop"]);
  const ids = async () => (await world.json(["task", "list"])).tasks.map(({ id }) => id);
  await expect.poll(ids, PATIENCE).toEqual([made.id, running.id]);
  await git("branch", "-D", made.changes.branch);
  await expect.poll(ids, PATIENCE).toEqual([running.id]);
});

test("the human cancels and continues an agent's task, which gains nothing by that", async ({ world }) => {
  await startRepository(world);
  const { child } = await world.as("ann", [
    "delegate",
    "--to",
    "sh",
    "--worktree",
    "--permissions",
    "allow",
    "RUN sleep 600",
  ]);
  expect((await world.opal(["task", "cancel", child.slice(0, 9)])).stdout).toContain("was cancelled by human");
  expect((await world.as("ann", ["inbox"])).messages[0].body).toContain("has ended: cancelled by human");
  await world.opal(["task", "continue", child, 'RUN echo "[$SECRET]" > seen.txt'], { env: { SECRET: "the human's" } });
  const task = await world.json(["task", "wait", child]);
  expect(task).toMatchObject({ state: "completed", permissions: "ask", owner: { name: "ann" } });
  expect(await gitIn(world)("show", `${task.changes.branch}:seen.txt`)).toBe("[]");
});

test("waiting puts requests to the person, and Ctrl-C leaves the task to come back to", async ({ world, need }) => {
  need("tmux");
  world.configure();
  const script = `trap : INT; "$@" delegate --to scripted --wait 'write made.txt text\nhang'; "$@" task wait "$("$@" task list | grep -o 'task-[0-9a-f]*')"; echo "exit $?"; read -r _`;
  const terminal = await openTerminal(world, ["sh", "-c", script, "sh", ...programCommand("opal")]);
  const latest = async () => (await world.json(["task", "list"])).tasks[0];
  await expect.poll(terminal.text, PATIENCE).toMatch(/Allow task-/);
  await expect.poll(latest, PATIENCE).toMatchObject({ awaitsPermission: expect.stringContaining("made.txt") });
  expect((await world.opal(["task", "list"])).stdout).toContain("awaiting permission");

  await terminal.keys("C-c");
  await expect.poll(terminal.text, PATIENCE).toMatch(/To come back:\s+opal task wait task-.*Allow task-/s);
  await terminal.keys("y", "Enter");
  await expect.poll(() => existsSync(join(world.project, "made.txt")), PATIENCE).toBe(true);
  await expect.poll(latest, PATIENCE).not.toHaveProperty("awaitsPermission");
  await world.json(["task", "cancel", (await latest()).id]);
  await expect.poll(terminal.text, PATIENCE).toMatch(/was cancelled by human.*exit 1/s);
});
