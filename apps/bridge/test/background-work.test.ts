import { existsSync } from "node:fs";
import { join } from "node:path";
import { connectBridge } from "@opal/client";
import { call, hang, say } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";

const patiently = (look) => expect.poll(look, { timeout: 45_000, interval: 100 });

/** Claude starts a subagent and ends its turn. Only after that does the subagent's model give `answer`. */
function scriptSubagent(world, answer) {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  world.models.claude.fallback = ({ history, prompt, result }) => {
    if (JSON.stringify(history).includes("The count is 42")) return [say("It found 42.")];
    if (prompt.endsWith("Count them.")) return released.then(() => answer);
    if (prompt.endsWith("Again.")) return [say("Still here.")];
    if (result === undefined)
      return [call("Agent", { description: "Count", prompt: "Count them.", subagent_type: "general-purpose" })];
    return [say("I will report when it is back.")];
  };
  return release;
}

async function startClaude(world, settings = {}) {
  const bridge = await connectBridge(world.env);
  await bridge.call("startAgent", { provider: "claude", name: "a", cwd: world.project, join: false, ...settings });
  const events = async (...types) =>
    (await bridge.call("readEvents", { agent: "a" })).events.filter(({ type }) => types.includes(type));
  return { bridge, events };
}

test("`opal ask claude` waits for a background subagent, and its answer has the report", async ({ world }) => {
  const release = scriptSubagent(world, [say("The count is 42")]);
  const asking = world.opal(["ask", "claude", "--", "Go."]);
  asking.stdout.once("data", release);
  expect(await asking).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/is back\.\s+It found 42\.$/) });
});

test("a task waits for a background subagent, and its result has the report", async ({ world }) => {
  const release = scriptSubagent(world, [say("The count is 42")]);
  const { id } = await world.as("ann", ["delegate", "--to", "claude", "--", "Go."]);
  const eventsOfChild = async () => {
    const [child] = (await world.json(["agent", "list"])).agents;
    return child ? (await world.json(["agent", "events", child.id])).events : [];
  };
  await patiently(eventsOfChild).toContainEqual(expect.objectContaining({ type: "answer/chunk" }));
  release();
  expect(JSON.stringify(await world.as("ann", ["task", "wait", id]))).toContain("It found 42.");
});

test("an interrupt ends the wait for a subagent, and the program stays usable", async ({ world }) => {
  scriptSubagent(world, [hang()]);
  const { bridge, events } = await startClaude(world);
  await bridge.call("prompt", { agent: "a", text: "Go." });
  await patiently(() => events("answer/chunk")).toHaveLength(1);
  await bridge.call("interrupt", { agent: "a" });
  expect((await world.json(["agent", "prompt", "a", "--", "Again."])).answer).toBe("Still here.");
  expect((await events("turn/end")).map(({ data }) => data.stopReason)).toEqual(["interrupted", "completed"]);
  expect(await events("agent/exit")).toEqual([]);
});

test("a subagent that stays silent fails the turn at the silence limit", async ({ world }) => {
  world.configure({ bridge: { turn_silence_seconds: 4 } });
  scriptSubagent(world, [hang()]);
  expect((await world.json(["ask", "claude", "--", "Go."])).error.code).toBe("timeout");
});

test("an idle agent is left running until its background command has ended", async ({ world }) => {
  world.configure({ bridge: { idle_seconds: 1 } });
  const command = "until [ -e go ]; do sleep 0.1; done; touch done";
  world.models.claude.script([call("Bash", { command, description: "Wait for go", run_in_background: true })]);
  const { bridge, events } = await startClaude(world, { permissions: "allow" });
  expect((await world.json(["agent", "prompt", "a", "--", "Go."])).backgroundCommands).toEqual(["Wait for go"]);

  // An agent that became idle later has been ended, so the first one's time is up too.
  await bridge.call("startAgent", { provider: "scripted", name: "clock", cwd: world.project, join: false });
  await patiently(() => world.json(["agent", "status", "clock"])).toMatchObject({ state: "stopped" });
  expect(await events("agent/exit")).toEqual([]);
  world.write("project/go", "");
  await patiently(async () => (await events("agent/exit")).at(-1)?.data).toEqual({ reason: "It was idle." });
  expect(existsSync(join(world.project, "done"))).toBe(true);
});

test("closing an agent names the background commands that end with it", async ({ world }) => {
  world.models.claude.script([call("Bash", { command: "sleep 600", description: "Serve", run_in_background: true })]);
  const { bridge, events } = await startClaude(world, { permissions: "allow" });
  await world.json(["agent", "prompt", "a", "--", "Go."]);
  await bridge.call("closeAgent", { agent: "a" });
  expect((await events("agent/exit"))[0].data.reason).toMatch(/background commands.*"Serve"/);
});
