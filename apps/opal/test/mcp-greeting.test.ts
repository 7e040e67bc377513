import { readFileSync } from "node:fs";
import { join } from "node:path";
import { jsonLine } from "@opal/core";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";

const greetingOf = (name) => [
  { id: "a", method: "server/discover" },
  {
    id: 0,
    method: "initialize",
    params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name, version: "1" } },
  },
  { method: "notifications/initialized" },
  { id: 1, method: "tools/list" },
  { id: 2, method: "resources/list" },
];

/** Sends the messages to `opal mcp`. Returns its answers in the order of their ids, and whether it loaded the server. */
async function exchange(world, messages) {
  const note = 'process.on("exit", () => console.error(Object.keys(require.cache).join()));';
  const env = { NODE_OPTIONS: `--require ${world.write("loaded.cjs", note)}` };
  const input = messages.map((message) => jsonLine({ jsonrpc: "2.0", ...message })).join("");
  const { stdout, stderr } = await world.opal(["mcp"], { input, env });
  const answers = stdout.split("\n").map((line) => JSON.parse(line));
  return {
    answers: answers.sort((one, other) => `${one.id}`.localeCompare(`${other.id}`)),
    loaded: stderr.includes("chunk-server-"),
  };
}

test("a known greeting gets the server's own answers without loading it, until something else is asked", async ({
  world,
}) => {
  await world.json(["setup", "--yes"]);
  const greeting = greetingOf("claude-code");
  const { answers, loaded } = await exchange(world, greeting);
  expect([answers.map(({ id }) => id), loaded]).toEqual([[0, 1, 2, "a"], true]);
  expect(await exchange(world, greeting)).toEqual({ answers, loaded: false });

  const reading = { id: "b", method: "resources/read", params: { uri: "ui://none" } };
  expect((await exchange(world, [...greeting, reading])).answers).toEqual([
    ...answers,
    expect.objectContaining({ id: "b", error: expect.objectContaining({ code: -32002 }) }),
  ]);
});

test("a recording that is damaged, or is another build's, is not used", async ({ world }) => {
  await world.json(["setup", "--yes"]);
  const greeting = greetingOf("codex");
  const first = await exchange(world, greeting);
  const name = ".opal/run/mcp-greeting.json";
  const recorded = readFileSync(join(world.home, name), "utf8");
  for (const text of [recorded.slice(0, 100), recorded.replace('"build":"', '"build":"other')]) {
    world.write(name, text);
    expect(await exchange(world, greeting)).toEqual(first);
  }
});

test("a host with hooks does not also join through the server when its greeting arrives in one piece", async ({
  world,
}) => {
  await world.json(["setup", "--yes"]);
  // Joining would start the broker.
  await exchange(world, greetingOf("codex"));
  expect((await world.json(["broker", "status"])).running).toBe(false);
  await exchange(world, greetingOf("zed"));
  await expect.poll(async () => (await world.json(["broker", "status"])).running).toBe(true);
});
