import { connectBridge } from "@opal/client";
import { programCommand } from "@opal/core";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";

async function start(world, name) {
  world.configure();
  return world.json(["agent", "start", "scripted", "--name", name]);
}

const turnStarts = async (world, name) =>
  (await world.json(["agent", "events", name])).events.filter(({ type }) => type === "turn/start");
const stateOf = async (world) => (await world.json(["who"])).agents[0]?.state;

test("waiting notices share a turn, each request has its own, and only a requested answer goes back", async ({
  world,
}) => {
  await start(world, "a");
  await world.json(["send", "--to", "a", "--id", "first", "--", "hang"]);
  await expect.poll(() => stateOf(world)).toBe("busy");
  await world.json(["send", "--to", "a", "--id", "n1", "--", "notice one"]);
  await world.json(["send", "--to", "a", "--id", "n2", "--", "notice two"]);
  await world.json(["send", "--to", "a", "--id", "q1", "--reply", "--timeout", "0", "--", "say one"]);
  await world.json(["send", "--to", "a", "--id", "q2", "--reply", "--timeout", "0", "--", "say two"]);
  expect((await world.json(["receipt", "n1"])).receipt).toBe("in_flight");
  await world.json(["agent", "interrupt", "a"]);

  const second = await world.json(["receipt", "q2", "--timeout", "30"]);
  const turns = await turnStarts(world, "a");
  expect(turns.map(({ data }) => data.messages.map(({ id }) => id))).toEqual([["first"], ["n1", "n2", "q1"], ["q2"]]);
  expect(second).toMatchObject({ id: "q2", receipt: "answered", answer: "two", turnId: turns[2].turnId });
  expect(await world.json(["receipt", "n1"])).toMatchObject({ id: "n1", receipt: "read", turnId: turns[1].turnId });
  expect((await world.json(["inbox"])).messages).toMatchObject([{ inReplyTo: "q1", body: "one" }]);
  await expect.poll(() => stateOf(world)).toBe("idle");
});

test("an answer that nobody waits for wakes the asker, and there it ends", async ({ world }) => {
  await start(world, "a");
  await start(world, "b");
  await world.json([
    "agent",
    "prompt",
    "a",
    "--",
    'call opal_send {"to":"b","text":"say pong","reply":true,"waitMs":0}',
  ]);

  await expect.poll(async () => (await turnStarts(world, "a")).at(-1).data.text).toMatch(/Answer from b .*\n> pong/);
  await expect.poll(async () => (await world.json(["who"])).agents.map(({ state }) => state)).toEqual(["idle", "idle"]);
  expect(await turnStarts(world, "b")).toHaveLength(1);
});

test("the asker learns why there is no answer", async ({ world }) => {
  await start(world, "a");
  const ask = async (text) => (await world.json(["send", "--to", "a", "--reply", "--", text])).error;
  expect(await ask("exit")).toEqual({
    code: "agent_failed",
    message: "a gave no answer: The agent's process exited with code 3.",
  });

  const asked = [ask("hang"), ask("hang")];
  await expect.poll(async () => (await turnStarts(world, "a")).length).toBe(2);
  await world.json(["agent", "close", "a"]);
  expect((await Promise.all(asked)).map(({ message }) => message)).toContain("a gave no answer: a was closed.");
});

test("agents outlive the broker, and mail outlives the bridge", async ({ world }) => {
  const { id, pid } = await start(world, "a");
  const ask = (text) => world.json(["send", "--to", "a", "--reply", "--", text]);
  // A command would start the broker again, to learn who is calling.
  const bridge = await connectBridge(world.env);
  await world.json(["broker", "stop"]);
  const { cursor } = await bridge.call("prompt", { agent: "a", text: "say alone" });
  const ending = async () =>
    (await bridge.call("readEvents", { agent: "a", cursor })).events.find(({ type }) => type === "turn/end");
  await expect.poll(async () => (await ending())?.data.answer).toBe("alone");
  expect((await world.json(["broker", "status"])).running).toBe(false);
  expect((await ask("say stopped")).answer).toBe("stopped");
  process.kill((await world.json(["broker", "status"])).pid, "SIGKILL");
  expect((await ask("say killed")).answer).toBe("killed");
  expect((await world.json(["agent", "list"])).agents).toMatchObject([{ id, pid }]);

  await world.json(["bridge", "stop"]);
  const waiting = ask("say later");
  await world.json(["bridge", "start"]);
  expect((await waiting).answer).toBe("later");
  expect(await turnStarts(world, "a")).toHaveLength(4);
});

test("the asker learns of a pending permission, and of a bridge that stops", async ({ world }) => {
  await start(world, "a");
  await world.json(["send", "--to", "a", "--id", "q", "--reply", "--timeout", "0", "--", "write x y"]);
  await expect.poll(async () => (await world.json(["receipt", "q"])).note).toContain("opal agent status a");
  await world.json(["bridge", "stop"]);
  expect((await world.json(["receipt", "q"])).error.message).toBe(
    "a gave no answer: The bridge was stopped during this turn.",
  );
});

test("mail never reaches an agent that it was not meant for", async ({ world }) => {
  const { id } = await start(world, "w10");
  await start(world, "w1");
  await world.json(["agent", "close", "w1"]);
  expect((await world.json(["send", "--to", "w1", "--", "hi"])).error.message).toBe("w1 has been closed.");
  await world.json(["agent", "prompt", "w10", "--", 'call opal_who {"action":"profile","name":"w1"}']);
  await expect.poll(() => world.json(["agent", "status", "w1"])).toMatchObject({ id, name: "w1" });

  await world.opal(["run", "--name", "rev", "--", "true"]);
  await world.json(["send", "--to", "rev", "--", "precious"]);
  expect((await start(world, "rev")).error.code).toBe("name_taken");
  expect((await world.opal(["run", "--", ...programCommand("opal"), "run", "--name", "rev", "true"])).stderr).toContain(
    "only take a new name",
  );
  expect((await world.as("rev", ["inbox"])).messages).toMatchObject([{ body: "precious" }]);
  const { sessionId } = await start(world, "rev");
  expect((await world.json(["agent", "start", "scripted", "--resume", sessionId])).error).toMatchObject({
    code: "session_open",
    message: "rev holds that session.",
  });
});

test("a broker that hangs does not stop the agents", async ({ world }) => {
  await start(world, "a");
  const bridge = await connectBridge(world.env);
  process.kill((await world.json(["broker", "status"])).pid, "SIGSTOP");
  for (const turns of [1, 2]) {
    await bridge.call("prompt", { agent: "a", text: "say hi" });
    await expect.poll(async () => (await bridge.call("getAgent", { agent: "a" })).totals.turns).toBe(turns);
  }
});
