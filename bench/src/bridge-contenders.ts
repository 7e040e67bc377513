import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, copyFileSync, readFileSync } from "node:fs";
import { type IncomingMessage, request } from "node:http";
import { createRequire } from "node:module";
import { type AddressInfo, createServer } from "node:net";
import { dirname, join } from "node:path";
import type { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { jsonLine, LineSplitter } from "@opal/core";
import type { World } from "@opal/testkit";

/** BENCH_AGENT names another script that answers the same prompts. */
export const AGENT = process.env.BENCH_AGENT ?? fileURLToPath(new URL("burst-agent.mjs", import.meta.url));

/** One way to reach the agent. A turn resolves when its last chunk has come, or can no longer come. */
export type Contender = (text: string) => Promise<{ chunks: number; firstChunkMs: number; totalMs: number }>;

/**
 * Makes a contender from a stream. Every message is parsed and then matched by its text, so all three pay the same
 * cost.
 */
function contender(stream: Readable, prompt: (text: string) => unknown): Contender {
  const splitter = new LineSplitter();
  let onLine = (_line: string) => {};
  stream.on("data", (bytes: Buffer) => {
    for (const line of splitter.push(bytes))
      if (line.endsWith("}") && JSON.parse(line.slice(line.indexOf("{")))) onLine(line);
  });
  return async (text) => {
    const result = { chunks: 0, firstChunkMs: 0, totalMs: 0 };
    const start = performance.now();
    const ended = new Promise<void>((resolve) => {
      onLine = (line) => {
        if (line.includes('"stopReason"')) return resolve();
        if (!line.includes('chunk"')) return;
        result.totalMs = performance.now() - start;
        if (!result.chunks++) result.firstChunkMs = result.totalMs;
      };
    });
    await prompt(text);
    await ended;
    return result;
  };
}

async function http(url: string, headers: Record<string, string>, body?: object): Promise<IncomingMessage> {
  const options = body
    ? { method: "POST", headers: { ...headers, "content-type": "application/json" } }
    : { headers: { ...headers, accept: "text/event-stream" } };
  const [response] = await once(request(url, options).end(body && JSON.stringify(body)), "response");
  if (response.statusCode >= 400)
    throw new Error(`${url} answered ${response.statusCode}: ${JSON.stringify(await json(response))}`);
  return response.on("error", () => {});
}

let lastId = 0;
const rpc = (method: string, params: object) => ({ jsonrpc: "2.0", id: ++lastId, method, params });
const promptOf = (sessionId: string, text: string) =>
  rpc("session/prompt", { sessionId, prompt: [{ type: "text", text }] });

export function direct({ env }: World): Contender {
  const child = spawn(process.execPath, [AGENT], { env });
  return contender(child.stdout, (text) => child.stdin.write(jsonLine(promptOf("direct", text))));
}

export async function behindOpal(world: World, name: string): Promise<Contender> {
  const { url, tokenFile } = await world.json(["bridge", "start"]);
  const headers = { authorization: `Bearer ${readFileSync(tokenFile, "utf8").trim()}` };
  await json(await http(`${url}/v1/agents`, headers, { provider: "burst", name, cwd: world.project }));
  const events = await http(`${url}/v1/agents/${name}/events`, headers);
  return contender(events, async (text) => json(await http(`${url}/v1/agents/${name}/prompts`, headers, { text })));
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  server.close();
  return port;
}

/**
 * Runs the agent behind sandbox-agent's native binary, without npm's wrapper. That program starts only agents that it
 * knows, so ours is installed under the name of Codex's adapter.
 */
export async function behindSandboxAgent(world: World): Promise<Contender> {
  const wrapper = createRequire(createRequire(import.meta.url).resolve("@sandbox-agent/cli/package.json"));
  const platform = dirname(wrapper.resolve(`@sandbox-agent/cli-${process.platform}-${process.arch}/package.json`));
  const shims = ["codex", "codex-acp"].map((name) =>
    world.write(`peer/${name}`, `#!/bin/sh\nexec "${process.execPath}" "${AGENT}"\n`),
  );
  const binary = join(world.home, "peer/sandbox-agent");
  copyFileSync(join(platform, "bin/sandbox-agent"), binary);
  for (const path of [...shims, binary]) chmodSync(path, 0o700);
  const port = await freePort();
  const env = { HOME: world.home, PATH: `${dirname(binary)}:/usr/bin:/bin`, SANDBOX_AGENT_REQUIRE_PREINSTALL: "1" };
  spawn(binary, ["server", "--no-telemetry", "--no-token", "--host", "127.0.0.1", "--port", String(port)], {
    env,
    stdio: "ignore",
  });
  for (let tries = 0; tries < 100 && !(await fetch(`http://127.0.0.1:${port}/v1/health`).catch(() => false)); tries++)
    await sleep(50);

  const url = `http://127.0.0.1:${port}/v1/acp/bench`;
  await json(await http(`${url}?agent=codex`, {}, rpc("initialize", { protocolVersion: 1 })));
  const events = await http(url, {});
  const { result } = (await json(await http(url, {}, rpc("session/new", { cwd: "/", mcpServers: [] })))) as {
    result: { sessionId: string };
  };
  return contender(events, async (text) => json(await http(url, {}, promptOf(result.sessionId, text))));
}
