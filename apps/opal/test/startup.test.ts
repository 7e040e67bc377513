import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { socketPath } from "@opal/client";
import { processesWith } from "@opal/platform";
import { residents } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";

test.for([
  ["broker", ["who"]],
  ["bridge", ["agent", "list"]],
])("ten commands at once end up with one %s", async ([daemon, command], { world }) => {
  const results = await Promise.all(Array.from({ length: 10 }, () => world.json(command)));
  expect(results.map(({ agents }) => agents)).toEqual(Array(10).fill([]));
  const { pid } = await world.json([daemon, "status"]);
  await expect.poll(() => residents(world.home).map((each) => each.pid)).toEqual([pid]);

  const state = readdirSync(world.env.OPAL_HOME, { recursive: true }).map((name) => join(world.env.OPAL_HOME, name));
  expect(
    [world.env.OPAL_HOME, ...state].filter((path) => statSync(path, { throwIfNoEntry: false })?.mode & 0o077),
  ).toEqual([]);
  expect((await world.opal([daemon, "serve"])).stderr).toContain("already running");
  await world.json([daemon, "stop"]);
  expect(await world.json([daemon, "status"])).toMatchObject({ running: false, pid: null });
});

test("a stale, removed or overwritten socket is replaced", async ({ world }) => {
  const socket = socketPath(world.env.OPAL_HOME);
  const damages = [
    (pid) => process.kill(pid, "SIGKILL"),
    () => rmSync(socket),
    (pid) => process.kill(pid, "SIGKILL") && (rmSync(socket) ?? writeFileSync(socket, "junk")),
  ];
  for (const damage of damages) {
    damage((await world.json(["broker", "start"])).pid);
    expect(await world.json(["who"])).toMatchObject({ agents: [] });
  }
});

test("a very long OPAL_HOME works", async ({ world }) => {
  const env = { OPAL_HOME: join(world.home, "ü".repeat(100), "x y".repeat(60)) };
  await world.as("a", ["send", "--to", "human", "--", "far away"], { env });
  expect((await world.json(["inbox"], { env })).messages).toMatchObject([{ body: "far away" }]);
  await world.json(["broker", "stop"], { env });
});

test("a daemon started under an agent does not pass for that agent", async ({ world }) => {
  await world.opal(["broker", "start"], { env: { CLAUDECODE: "1", OPAL_IDENTITY: world.home } });
  expect(processesWith("OPAL_IDENTITY", world.home)).toEqual([]);
  expect(residents(world.home)).toHaveLength(1);
});

test("a bad config.toml, a missing CLI and an unusable home each name the cause and the remedy", async ({ world }) => {
  const start = async (provider) => (await world.json(["agent", "start", provider])).error;
  world.configure("[providers.mine]\ncommand = [unquoted]\n");
  expect(await start("mine")).toMatchObject({
    code: "invalid_config",
    message: expect.stringMatching(/config.toml: line 2/),
    hint: expect.any(String),
  });

  world.configure('\ufeff[providers.codex]\r\ncommand = ["no-such-codex"]\r\n');
  expect(await start("codex")).toMatchObject({
    code: "provider_missing",
    message: "Codex is not installed: no-such-codex was not found.",
  });
  expect(await start("codx")).toMatchObject({
    code: "not_found",
    hint: expect.stringContaining("claude, codex, gemini"),
  });

  world.configure('[providers.mine]\ncomand = ["x"]\n');
  expect((await start("mine")).message).toMatch(/providers.mine: .*"comand"/);
  world.configure({
    providers: { mine: { protocol: "acp", command: ["sh", "-c", "echo Please log in >&2; exit 4"] } },
  });
  expect(await start("mine")).toMatchObject({
    code: "agent_failed",
    message: expect.stringContaining("code 4: Please log in"),
  });
  expect((await world.json(["who", "--all"])).agents).toEqual([]);

  const { error } = await world.json(["who"], { env: { OPAL_HOME: join(world.home, ".claude.json", "opal") } });
  expect(error).toMatchObject({ code: "storage_failed", hint: expect.stringContaining("OPAL_HOME") });
});
