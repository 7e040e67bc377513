import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { runningDaemon } from "@opal/client";
import { createWorld, destroy, openTerminal, say, shell, VENDOR_BIN, type World } from "@opal/testkit";
import { type Benchmark, type Comparison, median } from "./benchmark.ts";

const ROUNDS = Number(process.env.BENCH_ROUNDS) || 5;
const CALLS = 30;
/** Linux counts a process's time in hundredths of a second. */
const TICK_MS = 10;
const TREE_TIME = fileURLToPath(new URL("tree-time.py", import.meta.url));

const SESSIONS = [
  {
    title: "Claude Code's terminal",
    provider: "claude",
    args: ["--permission-mode=manual", "--allowedTools=Bash"],
    ui: true,
  },
  { title: "claude -p", provider: "claude", args: ["--allowedTools=Bash", "-p"], ui: false },
  { title: "Codex's terminal", provider: "codex", args: [], ui: true },
  { title: "codex exec", provider: "codex", args: ["exec", "--skip-git-repo-check"], ui: false },
] as const;

const ANSWER = "All calls made";
const TIMEOUT_MS = 120_000;

async function until(what: string, test: () => unknown): Promise<void> {
  const deadline = Date.now() + TIMEOUT_MS;
  while (!(await test())) {
    if (Date.now() > deadline) throw new Error(`The benchmark waited in vain for ${what}.`);
    await sleep(200);
  }
}

/** Runs a command in a terminal until its agent has answered, quits it, and returns what it wrote to its output. */
async function outputInTerminal(world: World, command: string[]): Promise<string> {
  const path = world.write("tree-time", "");
  const terminal = await openTerminal(world, ["sh", "-c", '"$@" >"$0"', path, ...command]);
  const shows = (text: string) =>
    until(`"${text}" in the terminal`, async () => (await terminal.text()).includes(text));
  await shows(ANSWER);
  await terminal.type("/exit");
  await shows("/exit");
  // An agent drops an Enter that comes while its turn is still ending.
  await until("the agent to quit", () => terminal.keys("End", "Enter").then(() => readFileSync(path, "utf8")));
  return readFileSync(path, "utf8");
}

/** The processor time in ms that the world's broker and its children have used. It is 0 if there is no broker. */
function brokerTime({ env }: World): number {
  const broker = runningDaemon("broker", env);
  if (!broker) return 0;
  const afterName = readFileSync(`/proc/${broker.pid}/stat`, "utf8").replace(/^.*\) /s, "");
  const ownAndChildrens = afterName.split(" ").slice(11, 15);
  return ownAndChildrens.reduce((sum, ticks) => sum + Number(ticks) * TICK_MS, 0);
}

/** Runs one session of shell calls, and returns the processor time in ms of its process tree and of the broker. */
async function sessionTime(world: World, { provider, args, ui }: (typeof SESSIONS)[number], calls: number) {
  const model = world.models[provider];
  model.script(...Array.from({ length: calls }, (_, at) => [shell(`echo call-$((${at} + 1))`)]), [say(ANSWER)]);
  const before = brokerTime(world);
  const command = ["python3", TREE_TIME, provider, ...args, "Go."];
  const treeTime = Number(ui ? await outputInTerminal(world, command) : (await world.run(command)).stdout);
  if (!treeTime || !model.requests.splice(0).some(({ result }) => result?.includes(`call-${calls}`)))
    throw new Error(`${provider} did not make its ${calls} calls.`);
  return treeTime + brokerTime(world) - before;
}

/** Compares the processor time of a session in a home that `opal setup` has prepared with one in a home without Opal. */
export const hooks: Benchmark = async (world) => {
  const bare = await createWorld([VENDOR_BIN]);
  try {
    await world.json(["setup", "--yes"]);
    await world.json(["broker", "start"]);
    const comparisons: Comparison[] = [];
    for (const session of SESSIONS) {
      // An agent's first start in a home does work that later ones do not.
      for (const each of [world, bare]) await sessionTime(each, session, 1);
      const [withOpal, without]: [number[], number[]] = [[], []];
      while (without.length < ROUNDS) {
        withOpal.push(await sessionTime(world, session, CALLS));
        without.push(await sessionTime(bare, session, CALLS));
      }
      const { agents } = await world.json(["who", "--all"]);
      if (agents.length !== (comparisons.length + 1) * (ROUNDS + 1))
        throw new Error(`Not every session of ${session.title} joined the broker.`);
      comparisons.push({
        what: `${session.title}, ${CALLS} shell calls`,
        unit: "ms",
        opal: median(withOpal),
        baseline: { name: "without Opal", value: median(without) },
        target: { atMost: 1.5 },
      });
    }
    return comparisons;
  } finally {
    destroy(bare);
  }
};
