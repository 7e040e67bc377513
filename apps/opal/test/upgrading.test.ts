import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { daemonFiles } from "@opal/client";
import { installedFile } from "@opal/core";
import { say } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";

/** Makes the running daemon pass for one of another installation, and returns its process id. */
function redescribe(world, name, change) {
  const path = daemonFiles(world.env.OPAL_HOME, name).record;
  const record = JSON.parse(readFileSync(path, "utf8"));
  writeFileSync(path, JSON.stringify({ ...record, ...change(record) }));
  return record.pid;
}

/** As started from another installation, which is still there. */
const ofVersion = (version) => () => ({
  version,
  build: { path: process.execPath, changedAt: statSync(process.execPath).ctimeMs },
});

const pidOf = async (world, name) => (await world.json([name, "status"])).pid;

test("a command replaces an older broker, and one whose files were replaced or are gone, but never a newer one", async ({
  world,
}) => {
  world.configure();
  await world.json(["agent", "start", "scripted", "--name", "worker"]);
  for (const change of [
    ofVersion("0.0.9"),
    ({ build }) => ({ build: { ...build, changedAt: 1 } }),
    ({ build }) => ({ build: { ...build, path: `${build.path}.gone` } }),
  ]) {
    const old = redescribe(world, "broker", change);
    const asked = await Promise.all(
      [1, 2].map((n) => world.json(["send", "--to", "worker", "--reply", "--", `say ${n}`])),
    );
    expect(asked.map(({ answer }) => answer)).toEqual(["1", "2"]);
    expect(await pidOf(world, "broker")).not.toBe(old);
  }
  // The first is what a process from before a downgrade sees of the broker that it has just started.
  for (const change of [() => ({ version: "0.0.9" }), ofVersion("10.0.0")]) {
    const spared = redescribe(world, "broker", change);
    await world.json(["who"]);
    expect(await pidOf(world, "broker")).toBe(spared);
  }
});

test("an older bridge is replaced once no turn is running, and its agents go on", async ({ world }) => {
  world.configure();
  await world.json(["agent", "start", "scripted", "--name", "worker"]);
  const turn = world.json(["agent", "prompt", "worker", "--", "hang"]);
  await expect.poll(async () => (await world.json(["agent", "status", "worker"])).state).toBe("busy");
  const old = redescribe(world, "bridge", ofVersion("0.0.9"));
  expect((await world.opal(["agent", "interrupt", "worker"])).stderr).toContain("once its agents are idle");
  await turn;
  expect(await pidOf(world, "bridge")).toBe(old);
  expect((await world.json(["agent", "prompt", "worker", "--", "say still here"])).answer).toBe("still here");
  expect(await pidOf(world, "bridge")).not.toBe(old);

  const second = redescribe(world, "bridge", ofVersion("0.0.9"));
  expect((await world.as("ann", ["delegate", "--to", "scripted", "--", "say done"])).error).toBeUndefined();
  expect(await pidOf(world, "bridge")).not.toBe(second);
});

/** Puts a copy of this build in the world, in place of any before it, with chunks that are named after `release`. */
function install(world, release) {
  const dist = join(world.home, "installed/dist");
  rmSync(join(dist, ".."), { recursive: true, force: true });
  mkdirSync(dist, { recursive: true });
  symlinkSync(installedFile("../node_modules"), join(dist, "../node_modules"));
  const renamed = (text) => text.replace(/chunk-([\w.-]+\.js)\b/g, `chunk-${release}-$1`);
  for (const name of readdirSync(installedFile("")).filter((each) => /\.(js|json|html)$/.test(each)))
    writeFileSync(join(dist, renamed(name)), renamed(readFileSync(installedFile(name), "utf8")));
  return [process.execPath, join(dist, "opal.js")];
}

test("a busy bridge and an open MCP server go on working when their files are replaced", async ({ world }) => {
  world.configure({
    providers: { other: { protocol: "acp", command: [process.execPath, installedFile("scripted-agent.js")] } },
  });
  const opal = install(world, "first");
  const json = async (...args) => JSON.parse((await world.run([...opal, ...args])).stdout);
  await json("agent", "start", "scripted", "--name", "worker", "--json");
  void world.run([...opal, "agent", "prompt", "worker", "hang"]);
  await expect.poll(async () => (await json("agent", "status", "worker", "--json")).state).toBe("busy");
  const client = new Client({ name: "editor", version: "1" });
  const server = { command: opal[0], args: [opal[1], "mcp"], env: world.env, cwd: world.project };
  await client.connect(new StdioClientTransport(server));
  world.onClose(() => client.close());
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text;
  await call("opal_who", {});
  const bridge = await pidOf(world, "bridge");

  install(world, "second");
  world.models.codex.script([say("Still here.")]);
  expect(await json("ask", "codex", "--json", "Hello")).toMatchObject({ answer: "Still here." });
  expect(await call("opal_task", { action: "delegate", to: "other", mission: "say done" })).toContain("completed");
  world.configure({ session: { formats: [world.write("format.mjs", "export default 1;")] } });
  expect(await call("opal_session", { action: "list" })).toContain("must be a session format");
  expect(await pidOf(world, "bridge")).toBe(bridge);

  await json("broker", "stop", "--json");
  rmSync(join(world.home, "installed"), { recursive: true });
  expect(await call("opal_who", {})).toContain("upgraded, moved or removed");
});

test("a daemon's log is moved aside when it is full, and one earlier log is kept", async ({ world }) => {
  const { log } = daemonFiles(world.env.OPAL_HOME, "broker");
  for (const mark of ["first", "second"]) {
    await world.json(["broker", "start"]);
    appendFileSync(log, `${mark}\n`.repeat(500_000));
    await world.json(["broker", "stop"]);
  }
  expect(readFileSync(log, "utf8")).toMatch(/^20\d\d-\S+ Stopping: SIGTERM\.\n$/);
  expect(/first/.test(readFileSync(`${log}.1`, "utf8"))).toBe(false);
  expect(statSync(`${log}.1`).mode & 0o077).toBe(0);
});

test("a log is bounded also where the daemon never gets its lock", async ({ world }) => {
  world.write(".opal/run/broker.lock", "No lock. ".repeat(100));
  const log = world.write(".opal/logs/broker.log", "failed\n".repeat(500_000));
  expect((await world.json(["broker", "start"])).error).toBeDefined();
  await expect.poll(() => statSync(log).size).toBeLessThan(10_000);
});
