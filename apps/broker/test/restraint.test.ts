import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { connectBridge } from "@opal/client";
import { programCommand } from "@opal/core";
import { residents, shell, useDirectToolCalls } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";

const meet = (world, name, options?) => world.opal(["run", "--name", name, "--", "true"], options);
const turnsOf = async (world, name) =>
  (await world.json(["agent", "events", name])).events.filter(({ type }) => type === "turn/start");

test("the directory is one project's, worktrees together, and crossing needs a reason", async ({ world }) => {
  const [other, tree] = ["other", "tree"].map((name) => join(world.home, name));
  mkdirSync(other);
  await world.run([
    "sh",
    "-c",
    "git init -q && git -c user.name=t -c user.email=t@t commit -q --allow-empty -m t && git worktree add -q ../tree",
  ]);
  await Promise.all([meet(world, "near", { cwd: tree }), meet(world, "far", { cwd: other })]);
  const names = async (...flags) => (await world.json(["who", "--all", ...flags])).agents.map(({ name }) => name);
  expect([await names(), await names("--global"), await names("--project-root", other)]).toEqual([
    ["near"],
    ["far", "near"],
    ["far"],
  ]);

  expect((await world.as("me", ["send", "--to", "near", "--", "hi"])).receipt).toBe("in_flight");
  expect((await world.as("me", ["send", "--to", "far", "--", "hi"])).error.code).toBe("reason_required");
  await world.as("me", ["send", "--to", "far", "--id", "q", "--reason", "shared API", "--", "hi"]);
  await world.as("far", ["send", "--in-reply-to", "q", "--", "ho"], { cwd: other });
  expect((await world.as("me", ["inbox"])).messages).toMatchObject([{ body: "ho", reason: "shared API" }]);
});

test("an agent edits only itself, and do-not-disturb refuses all but answers and the human", async ({ world }) => {
  await meet(world, "bob");
  expect((await world.json(["profile", "--domain", "x"])).error.code).toBe("forbidden");
  expect((await world.as("ann", ["profile", "--name", "bob"])).error.code).toBe("name_taken");
  await world.as("ann", ["send", "--to", "bob", "--id", "q", "--reply", "--timeout", "0", "--", "Well?"]);
  expect(
    await world.as("ann", ["profile", "--name", "anna", "--domain", "parser", "--do-not-disturb", "60"]),
  ).toMatchObject({ name: "anna", domain: "parser", doNotDisturbEndsAt: expect.any(String) });

  expect((await world.as("bob", ["send", "--to", "anna", "--", "psst"])).error.code).toBe("do_not_disturb");
  await world.as("bob", ["send", "--in-reply-to", "q", "--", "answer"]);
  await world.json(["send", "--to", "anna", "--", "human"]);
  expect((await world.as("anna", ["inbox"])).messages.map(({ body }) => body)).toEqual(["answer", "human"]);
});

test("a request is reminded of, then expires and is escalated, across a restart; another is cancelled", async ({
  world,
}) => {
  world.configure();
  await meet(world, "absent");
  await world.json(["send", "--to", "absent", "--id", "oops", "--", "never mind"]);
  expect((await world.json(["cancel", "oops"])).receipt).toBe("cancelled");
  expect((await world.as("absent", ["inbox"])).messages).toEqual([]);

  const opal = programCommand("opal").join(" ");
  const reader = world.opal([
    "run",
    "--name",
    "slow",
    "--",
    "sh",
    "-c",
    `until [ -e stop ]; do ${opal} inbox >> seen; done`,
  ]);
  await expect.poll(async () => (await world.json(["who"])).agents).toHaveLength(1);
  const asking = world.as("asker", ["send", "--to", "slow", "--id", "q", "--reply", "--deadline", "6", "--", "Ready?"]);
  await expect
    .poll(async () => (await world.run(["cat", "seen"])).stdout)
    .toContain("asker still waits for your answer to request q");
  process.kill((await world.json(["broker", "status"])).pid, "SIGKILL");

  expect((await asking).error).toMatchObject({ code: "timeout", hint: expect.stringContaining("expired") });
  world.write("project/stop", "");
  await reader;
  expect((await world.as("asker", ["receipt", "q"])).receipt).toBe("expired");
  expect((await world.as("asker", ["cancel", "q"])).error.code).toBe("conflict");
  expect((await world.json(["inbox"])).messages).toMatchObject([
    { from: { name: "opal" }, body: expect.stringContaining("slow did not answer") },
  ]);
});

test("the breaker stops a pair that loops, and nobody else", async ({ world }) => {
  world.configure({ broker: { breaker: { messages: 2, window_seconds: 180 } } });
  await Promise.all([meet(world, "a"), meet(world, "b"), meet(world, "c")]);
  const send = async (from, to) => (await world.as(from, ["send", "--to", to, "--", "again"])).error?.code;
  expect([await send("a", "b"), await send("b", "a"), await send("a", "b"), await send("a", "c")]).toEqual([
    undefined,
    undefined,
    "circuit_open",
    undefined,
  ]);
});

test("the hourly cap and `opal stop` keep agents from waking each other, and lose no mail", async ({ world }) => {
  world.configure({ broker: { turns_per_hour: 1 } });
  await world.json(["agent", "start", "scripted", "--name", "a"]);
  const send = (id, ...flags) => world.as("peer", ["send", "--to", "a", "--id", id, ...flags, "--", `say ${id}`]);
  expect((await send("one", "--reply")).answer).toBe("one");
  await expect.poll(async () => (await world.json(["who"])).agents[0].state).toBe("idle");
  expect((await send("two")).note).toContain("within an hour");
  expect((await world.json(["send", "--to", "a", "--reply", "--", "say human"])).answer).toBe("human");

  const bridge = await connectBridge(world.env);
  for (const text of ["hang", "say queued"]) await bridge.call("prompt", { agent: "a", text });
  await world.json(["stop"]);
  expect(residents(world.home)).toEqual([]);
  world.configure();
  await world.json(["bridge", "start"]);
  await expect.poll(async () => (await world.as("peer", ["receipt", "two"])).note).toContain("opal stop --undo");
  await world.json(["stop", "--undo"]);
  await expect.poll(async () => (await world.as("peer", ["receipt", "two"])).receipt).toBe("read");
  expect((await turnsOf(world, "a")).map(({ data }) => data.text)).not.toContain("say queued");
});

test("steering mail reaches a busy resident within its turn, and its sandboxed shell is told to use the tools", async ({
  world,
}) => {
  // In code mode a steer makes Codex go on without the output of the running script, which this test reads.
  useDirectToolCalls(world);
  const model = world.models.codex;
  await world.json(["agent", "start", "codex", "--name", "a", "--permissions", "read-only"]);
  model.script([shell(`${programCommand("opal").join(" ")} who; until [ -e go ]; do sleep 0.05; done`)]);
  const turn = world.json(["agent", "prompt", "a", "--", "Work."]);
  await expect.poll(async () => (await world.json(["agent", "events", "a"])).events.at(-1).type).toBe("tool/start");
  await world.json(["send", "--to", "a", "--id", "m", "--steer", "--", "Turn left"]);
  await expect
    .poll(async () => (await world.json(["agent", "events", "a"])).events.map(({ type }) => type))
    .toContain("turn/steer");
  world.write("project/go", "");

  expect((await world.json(["receipt", "m"])).turnId).toBe((await turn).turnId);
  expect(JSON.stringify(model.requests.at(-1).history)).toMatch(/sandbox blocks sockets.*MCP tools.*Turn left/);
});
