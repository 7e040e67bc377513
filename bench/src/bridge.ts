import { execFileSync } from "node:child_process";
import type { World } from "@opal/testkit";
import { type Benchmark, median } from "./benchmark.ts";
import { AGENT, behindOpal, behindSandboxAgent, type Contender, direct } from "./bridge-contenders.ts";
import { commitTime } from "./commit.ts";

const BURST = 20_000;

const configure = (world: World) =>
  world.configure({ providers: { burst: { protocol: "acp", command: [process.execPath, AGENT] } } });

/** Runs the contenders in turn, and returns their results without the first fifth of the rounds, which is a warm-up. */
async function alternate(contenders: Contender[], rounds: number, text: string) {
  const results = contenders.map((): Awaited<ReturnType<Contender>>[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, run] of contenders.entries()) results[index]?.push(await run(text));
  }
  return results.map((each) => each.slice(Math.ceil(rounds / 5)));
}

export const bridge: Benchmark = async (world) => {
  configure(world);
  const contenders = [await behindOpal(world, "bench"), await behindSandboxAgent(world), direct(world)];
  const [latency = 0, peerLatency = 0, floorLatency = 0] = (await alternate(contenders, 1000, "hello")).map((runs) =>
    median(runs.map(({ firstChunkMs }) => firstChunkMs)),
  );
  const commit = commitTime(world.home);
  const bursts = await alternate(contenders, 10, `burst ${BURST}`);
  const [rate = 0, peerRate = 0, floorRate = 0] = bursts.map((runs) =>
    median(runs.map(({ chunks, totalMs }) => (1000 * chunks) / totalMs)),
  );
  const [lost, peerLost] = bursts.map((runs) => runs.reduce((sum, { chunks }) => sum + BURST - chunks, 0));
  if (lost) throw new Error(`Opal lost ${lost} events.`);

  const events = { what: "events, none lost", unit: "/s", opal: rate };
  const firstChunk = { what: "prompt to first chunk", unit: "ms", opal: latency };
  const allowance = `3 × sandbox-agent's ${peerLatency.toFixed(2)} + 2 commits of ${commit.toFixed(2)}`;
  return [
    { ...events, baseline: { name: `sandbox-agent, which lost ${peerLost}`, value: peerRate }, target: { atLeast: 1 } },
    { ...events, baseline: { name: "direct", value: floorRate } },
    { ...firstChunk, baseline: { name: allowance, value: 3 * peerLatency + 2 * commit }, target: { atMost: 1 } },
    { ...firstChunk, baseline: { name: "direct", value: floorLatency } },
  ];
};

export const bridgeMemory: Benchmark = async (world) => {
  configure(world);
  const agents: Contender[] = [];
  for (let index = 0; index < 50; index++) agents.push(await behindOpal(world, `agent-${index}`));
  const { pid } = await world.json(["bridge", "status"]);
  const residentMb = () => (Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) * 1024) / 1e6;
  const samples: number[] = [];
  for (let start = 0; start < agents.length; start += 5) {
    const turns = await Promise.all(agents.slice(start, start + 5).map((run) => run(`burst ${BURST}`)));
    if (turns.some(({ chunks }) => chunks !== BURST)) throw new Error("Opal lost events.");
    samples.push(residentMb());
  }
  const [early = 0, late = 0] = [samples[1], samples.at(-1)];
  return [
    {
      what: "memory with 50 agents, at its highest",
      unit: "MB",
      opal: Math.max(...samples),
      baseline: { name: "the limit", value: 150 },
      target: { atMost: 1 },
    },
    {
      what: "memory after a million events",
      unit: "MB",
      opal: late,
      baseline: { name: "after 200,000", value: early },
      target: { atMost: 1.1 },
    },
  ];
};
