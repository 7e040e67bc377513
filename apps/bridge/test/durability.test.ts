import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get } from "node:http";
import { createInterface } from "node:readline";
import { connectBridge } from "@opal/client";
import { programCommand } from "@opal/core";
import { isRunning, processRef } from "@opal/platform";
import { residents, say } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";

async function start(world, config, provider = "scripted") {
  world.configure(config);
  const bridge = await connectBridge(world.env);
  const agent = await bridge.call("startAgent", { provider, name: "a", cwd: world.project });
  return { bridge, agent, status: () => bridge.call("getAgent", { agent: "a" }) };
}

async function openStream(world, cursor) {
  const { url, tokenFile } = await world.json(["bridge", "status"]);
  const headers = { accept: "text/event-stream", authorization: `Bearer ${readFileSync(tokenFile, "utf8").trim()}` };
  return (await once(get(`${url}/v1/agents/a/events?cursor=${cursor}`, { headers }), "response"))[0];
}

async function readTurn(stream) {
  const frames = [];
  for await (const line of createInterface(stream).on("error", () => {})) {
    if (line.startsWith("data: ")) frames.push(JSON.parse(line.slice(6)));
    if (frames.at(-1)?.type === "turn/end") break;
  }
  stream.destroy();
  return frames;
}

test("a reader who stalls loses nothing to retention; one who comes late is told what is gone", async ({ world }) => {
  const { bridge, status } = await start(world, { bridge: { retained_events: 2000 } });
  const stalled = await openStream(world, 0);
  await bridge.call("prompt", { agent: "a", text: "burst 40000" });
  await expect.poll(async () => (await status()).totals.turns, { timeout: 60_000 }).toBe(1);
  expect((await readTurn(stalled)).map(({ seq }) => seq)).toEqual(
    Array.from({ length: 40_003 }, (_, index) => index + 1),
  );

  await world.json(["agent", "prompt", "a", "--", "burst 200"]);
  const late = await bridge.call("readEvents", { agent: "a", cursor: 5, limit: 1 });
  expect(late).toMatchObject({ truncated: true, events: [{ seq: late.firstCursor + 1 }] });
  expect((await status()).cursor - late.firstCursor).toBeLessThan(2300);
  expect((await bridge.call("readEvents", { agent: "a", cursor: late.firstCursor })).truncated).toBe(false);
  expect((await readTurn(await openStream(world, 5)))[0]).toEqual({ firstCursor: late.firstCursor });
});

test("a turn ends when its agent goes silent, and when it will not stop", async ({ world }) => {
  const { agent, status } = await start(world, { bridge: { turn_silence_seconds: 1 } });
  const prompt = (text) => world.json(["agent", "prompt", "a", "--", text]);
  expect((await prompt("hang")).error).toMatchObject({ code: "timeout", message: "The agent was silent for 1 s." });
  expect((await status()).pid).toBe(agent.pid);

  const frozen = processRef(agent.pid);
  process.kill(agent.pid, "SIGSTOP");
  expect((await prompt("say unheard")).error.code).toBe("timeout");
  expect(isRunning(frozen)).toBe(false);
  // The program has to start again, which may take longer than that limit.
  world.configure();
  expect((await prompt("say back")).answer).toBe("back");
});

test.for(["claude", "codex", "gemini"])(
  "%s goes on with its own session after an idle sweep and after kill -9",
  async (provider, { world }) => {
    const { agent, status } = await start(world, {}, provider);
    // Only now, so that the first sweep comes after the first turn.
    world.configure({ bridge: { idle_seconds: 0.5 } });
    const prompt = (text) => world.json(["agent", "prompt", "a", "--", text]);
    world.models[provider].script([say("Answer 1")], [say("Answer 2")]);
    await prompt("Turn 1");
    await expect.poll(async () => (await status()).state).toBe("stopped");
    await expect.poll(() => residents(world.home)).toHaveLength(1);
    world.configure();
    await prompt("Turn 2");
    process.kill((await world.json(["bridge", "status"])).pid, "SIGKILL");
    await prompt("Turn 3");

    const heard = world.models[provider].requests
      .at(-1)
      .history.flatMap(({ text }) => /^(Turn|Answer) \d/.exec(text)?.[0] ?? []);
    expect(heard).toEqual(["Turn 1", "Answer 1", "Turn 2", "Answer 2", "Turn 3"]);
    expect(await world.json(["agent", "status", "a"])).toMatchObject({
      sessionId: agent.sessionId,
      totals: { turns: 3, inputTokens: 300 },
    });
  },
);

test("closing ends a whole tree, with a child that ignores signals and has left its parent", async ({ world }) => {
  const [node, script] = programCommand("scripted-agent");
  const daemonize = `const { spawn } = require("child_process"); spawn("sh", ["-c", "trap '' TERM HUP; sleep 600"], { detached: true, stdio: "ignore" }).unref()`;
  const command = ["sh", "-c", '"$0" -e "$1"; exec "$0" "$2" --stubborn', node, daemonize, script];
  await start(world, { providers: { sly: { protocol: "acp", command } } }, "sly");
  expect(residents(world.home).map((each) => each.command)).toContain("sleep 600");
  await world.json(["agent", "close", "a"]);
  expect(residents(world.home).map((each) => each.command)).toEqual([expect.stringContaining("opal-bridge")]);
});

test("the limit on agents holds when starts race", async ({ world }) => {
  const { bridge } = await start(world, { bridge: { max_agents: 3 } });
  const starts = await Promise.allSettled(
    [1, 2, 3, 4].map(() => bridge.call("startAgent", { provider: "scripted", cwd: world.project })),
  );
  expect(starts.map(({ reason }) => reason?.code ?? "started").sort()).toEqual([
    "capacity_exceeded",
    "capacity_exceeded",
    "started",
    "started",
  ]);
});
