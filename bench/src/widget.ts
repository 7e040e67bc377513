import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ListToolsResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { programCommand } from "@opal/core";
import type { World } from "@opal/testkit";
import { type Benchmark, median, race, timed } from "./benchmark.ts";

const SPAWNS = 31;
const COMMITS = 501;
const BATCH = 100;

const serving = (...args: string[]) => [...programCommand("opal"), "widget", "serve", ...args];

async function connect(
  world: World,
  [command = "", ...args]: string[],
  client = new Client({ name: "bench", version: "1" }),
) {
  await client.connect(new StdioClientTransport({ command, args, env: world.env, cwd: world.project }));
  return client;
}

async function untilListed(world: World, command: string[]): Promise<number> {
  const client = new Client({ name: "bench", version: "1" });
  // Send the raw request, because `listTools` would also time the client compiling each output schema.
  const time = await timed(async () =>
    (await connect(world, command, client)).request({ method: "tools/list" }, ListToolsResultSchema),
  );
  await client.close();
  return time;
}

export const widgetStart: Benchmark = async (world) => {
  const { folder } = await world.json(["widget", "init", "app"]);
  const { plugin } = await world.json(["widget", "pack", folder]);
  const servers = Object.entries({
    "unbundled SDK server": [process.execPath, fileURLToPath(new URL("one-tool-server.mjs", import.meta.url))],
    "serve --example tasks": serving("--example", "tasks"),
    "serve, a scaffolded app": serving(folder),
    "a packed plugin": [process.execPath, join(plugin, "server.cjs")],
  }).map(([name, command]) => ({ name, command, times: [] as number[] }));
  for (let round = 0; round < SPAWNS; round++) {
    for (const { command, times } of servers) times.push(await untilListed(world, command));
  }
  const [baseline, ...own] = servers.map(({ name, times }) => ({ name, value: median(times) }));
  if (!baseline) throw new Error("There is no baseline.");
  return own.map(({ name, value }) => ({ what: name, unit: "ms", opal: value, baseline, target: { atMost: 0.5 } }));
};

export const widgetCommit: Benchmark = async (world) => {
  const client = await connect(world, serving("--example", "tasks"));
  async function call(name: string, input: Record<string, unknown>) {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(JSON.stringify(content));
    return structuredContent as { afterVersion: number; results: { task: { id: string } }[] };
  }
  /** Creates that many tasks, and returns a function that updates one of them at the latest version. */
  async function filled(records: number) {
    const projectDir = join(world.home, `project-${records}`);
    mkdirSync(projectDir);
    const input = { title: "A task", description: "x".repeat(200) };
    const operations = Array.from({ length: BATCH }, () => ({ action: "create_task", input }));
    const ids: string[] = [];
    while (ids.length < records) {
      ids.push(...(await call("apply_app_operations", { projectDir, operations })).results.map(({ task }) => task.id));
    }
    let expectedVersion = records / BATCH;
    return async () => {
      const change = { id: ids[(expectedVersion * 7919) % records], title: `Version ${expectedVersion}` };
      expectedVersion = (await call("update_task", { projectDir, expectedVersion, ...change })).afterVersion;
    };
  }
  const { few, many } = await race(COMMITS, { few: await filled(1000), many: await filled(10_000) });
  await client.close();
  const baseline = { name: "1,000 records", value: few };
  return [{ what: "a commit among 10,000 records", unit: "ms", opal: many, baseline, target: { atMost: 3 } }];
};
