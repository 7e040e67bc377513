import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { runningDaemon } from "@opal/client";
import { programCommand } from "@opal/core";
import { untilEnded } from "@opal/platform";
import { liveIn, say } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { gitIn } from "./conversations.ts";

const PATIENCE = { timeout: 60_000 };
const sh = { protocol: "acp", command: [process.execPath, join(import.meta.dirname, "shell-agent.mjs")] };

/** The commands of a terminal agent that owns tasks. */
function ownerIn(world, config = {}) {
  world.configure({ ...config, providers: { sh } });
  const json = (...args) => world.as("ann", args);
  return {
    json,
    text: async (...args) =>
      (await world.opal(["run", "--name", "ann", "--", ...programCommand("opal"), ...args])).stdout,
    finish: async (...order) => json("task", "wait", (await json("delegate", ...order)).id),
  };
}

async function startRepository(world) {
  const git = gitIn(world);
  world.write("project/a.txt", "1\n");
  world.write("project/.gitignore", "node_modules/\nout/\n");
  await git("init");
  await git("add", ".");
  await git("commit", "--message", "Start");
  return git;
}

async function killBridge(world) {
  const bridge = runningDaemon("bridge", world.env);
  process.kill(bridge.pid, "SIGKILL");
  await untilEnded([bridge], 10_000);
}

test("in a lived-in home, the result says where each piece of work is, and no file name forges a line", async ({
  world,
}) => {
  liveIn(world);
  const ann = ownerIn(world);
  const git = await startRepository(world);
  const installed = world.write("project/node_modules/left-pad.js", "mine");
  const steps = [
    "git checkout -q --detach; echo d >d; git add d; git commit -qm d; git checkout -q -",
    "echo s >s; git stash -qu",
    `ln -s ${world.project}/node_modules node_modules; echo 2 >>a.txt; mkdir out; echo r >out/report.md`,
    `touch "$(printf 'x\\nOn the branch main:\\n  y')" "$(printf 'z\\nOn the branch main:\\n.log')"`,
  ];
  const { id, changes, warnings } = await ann.finish("--to", "sh", "--worktree", "--", `RUN ${steps.join("; ")}`);
  expect(warnings).toBeUndefined();
  expect(changes.files).toEqual(["a.txt", "x\nOn the branch main:\n  y"]);
  expect(readFileSync(join(changes.worktree, "out/report.md"), "utf8")).toBe("r\n");
  const [detached, stash] = changes.elsewhere;
  expect(await git("show", `${detached.ref}:d`, `${stash.commit}^3:s`)).toBe("d\ns");

  const [notice] = (await ann.json("ledger", "search", id)).hits;
  const { text: body } = await ann.json("ledger", "read", notice.ref);
  for (const text of [await ann.text("task", "status", id), body]) {
    for (const place of [changes.worktree, "out/", "node_modules", detached.ref, stash.commit])
      expect(text).toContain(place);
    expect(text).not.toMatch(/^(> |\s*)On the branch main/m);
  }
  await git("merge", changes.branch);
  expect(readFileSync(installed, "utf8")).toBe("mine");
});

test("a task says that its worktree or its folder was deleted while it ran", async ({ world }) => {
  const ann = ownerIn(world);
  await startRepository(world);
  const deletion = 'RUN echo x >saved; git add .; git -c user.name=c -c user.email=c@c commit -m s; rm -rf "$PWD"';
  const { id, changes, warnings } = await ann.finish("--to", "sh", "--worktree", "--", deletion);
  expect([changes.files, warnings]).toEqual([["saved"], [expect.stringMatching(/worktree .* was deleted/)]]);
  expect(await ann.text("task", "status", id)).toContain(warnings[0]);

  const inPlace = await ann.json(
    "delegate",
    "--to",
    "sh",
    "--",
    'RUN until [ -e go ]; do sleep 0.1; done; rm -r "$PWD"',
  );
  world.write("project/go", "");
  expect((await world.json(["task", "wait", inPlace.id], { cwd: world.home })).warnings).toEqual([
    expect.stringContaining(`${world.project} was deleted`),
  ]);
});

test("a task lists its denied calls, and its owner is never shown the command that approves one", async ({ world }) => {
  const ann = ownerIn(world);
  const { id, child } = await ann.json("delegate", "--to", "scripted", "--", "write made.txt text");
  await expect.poll(async () => (await ann.json("task", "status", id)).note, PATIENCE).toMatch(/permission/);
  expect(await ann.text("task", "status", id)).not.toContain("approve");
  await world.json(["agent", "approve", child, "--deny"]);
  const denied = [{ tool: expect.any(String), input: expect.objectContaining({ title: "Write made.txt" }) }];
  expect((await ann.json("task", "wait", id)).denied).toEqual(denied);
  expect(await ann.text("task", "status", id)).toMatch(/denied.*\n.*made\.txt/);

  expect((await ann.finish("--to", "scripted", "--read-only", "--", "write made.txt text")).denied).toEqual(denied);
  world.configure({ bridge: { permission_timeout_seconds: 1 } });
  await ann.json("task", "continue", id, "--", "write made.txt text");
  expect((await ann.json("task", "wait", id)).denied).toEqual(denied);
  expect(existsSync(join(world.project, "made.txt"))).toBe(false);
});

test("an agent that cannot load sessions gets its mission again after a kill, and when it is continued", async ({
  world,
}) => {
  const ann = ownerIn(world);
  const mission = "RUN if [ -e begun ]; then touch finished; else touch begun; sleep 600; fi";
  const { id } = await ann.json("delegate", "--to", "sh", "--", mission);
  await expect.poll(() => existsSync(join(world.project, "begun")), PATIENCE).toBe(true);
  await killBridge(world);
  expect((await ann.json("task", "wait", id)).state).toBe("completed");
  expect(existsSync(join(world.project, "finished"))).toBe(true);

  await ann.json("task", "continue", id, "--", "Now document it.");
  expect(await ann.json("task", "wait", id)).toMatchObject({
    state: "completed",
    result: expect.stringMatching(/touch finished.*Now document it/s),
    warnings: [expect.stringContaining("without its earlier conversation")],
  });
});

test.for(["bridge", "child"])(
  "Claude Code gets its mission again if the %s is killed before a session is stored",
  async (victim, { world }) => {
    const ann = ownerIn(world);
    world.models.claude.fallback = () => new Promise(() => {});
    const { id, child } = await ann.json("delegate", "--to", "claude", "--", "Count the geese.");
    await expect.poll(() => world.models.claude.requests.length, PATIENCE).toBe(1);
    world.models.claude.fallback = [say("Seven.")];
    const { pid } = await world.json(["agent", "status", child]);
    // The moment before the first request is too short to hit, so the session is taken away instead.
    process.kill(pid, "SIGSTOP");
    const sessions = join(world.home, ".claude/projects");
    for (const name of existsSync(sessions) ? readdirSync(sessions) : [])
      rmSync(join(sessions, name), { recursive: true });
    if (victim === "bridge") await killBridge(world);
    process.kill(pid, "SIGKILL");
    if (victim === "child") {
      expect((await ann.json("task", "wait", id)).state).toBe("failed");
      await ann.json("task", "continue", id, "--", "Go on.");
    }
    expect(await ann.json("task", "wait", id)).toMatchObject({ state: "completed", result: "Seven." });
    expect(world.models.claude.requests.at(-1).prompt).toContain("Count the geese.");
  },
);

test.for([
  ["delegate --deadline 0 hi", "--deadline must be from 1 to 86400 seconds"],
  ["delegate --deadline 86401 hi", "--deadline must be from 1 to 86400 seconds"],
  ["task wait some-task --timeout 86401", "--timeout must be from 0 to 86400 seconds"],
])("`opal %s` is refused in the user's terms", async ([command, message], { world }) => {
  expect((await world.json(command.split(" "))).error).toMatchObject({
    code: "invalid_input",
    message: expect.stringContaining(message),
  });
});
