import { join } from "node:path";
import { say, type World } from "@opal/testkit";
import { type Benchmark, type Comparison, median, timed } from "./benchmark.ts";

const ROUNDS = Number(process.env.BENCH_ROUNDS) || 5;
const FILES = 20_000;
const FILES_PER_FOLDER = 40;
const MISSION = "Say that you are ready.";

const VENDORS = [
  { title: "Claude Code", provider: "claude", alone: ["claude", "-p", MISSION] },
  { title: "Codex", provider: "codex", alone: ["codex", "exec", MISSION] },
] as const;
type Vendor = (typeof VENDORS)[number];

async function git(world: World, ...args: string[]): Promise<void> {
  const { failed, stderr } = await world.run(["git", "-c", "user.name=u", "-c", "user.email=u@localhost", ...args]);
  if (failed) throw new Error(`git ${args[0]} failed: ${stderr}`);
}

async function makeRepository(world: World): Promise<void> {
  for (let number = 0; number < FILES; number++) {
    const path = `project/src/part-${Math.floor(number / FILES_PER_FOLDER)}/file-${number}.js`;
    world.write(path, `// This is a line of file ${number}, which nothing uses.\n`.repeat(40));
  }
  await git(world, "init", "--quiet");
  await git(world, "add", ".");
  await git(world, "-c", "gc.auto=0", "commit", "--quiet", "--message", "Start");
  // The objects of a cloned repository are in a pack.
  await git(world, "repack", "-a", "-d", "--quiet");
}

/** Runs `work` to its end, and returns the time from its start to the model's first request. */
async function timeToRequest(world: World, { provider }: Vendor, work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  let elapsed: number | undefined;
  world.models[provider].script(() => {
    elapsed = performance.now() - start;
    return [say("Ready.")];
  });
  const outcome = await work();
  if (elapsed === undefined) throw new Error(`${provider} sent no request: ${JSON.stringify(outcome)}`);
  return elapsed;
}

function throughOpal(world: World, vendor: Vendor): Promise<number> {
  return timeToRequest(world, vendor, () =>
    world.json(["delegate", "--to", vendor.provider, "--worktree", "--wait", MISSION]),
  );
}

async function byHand(world: World, vendor: Vendor): Promise<number> {
  const cwd = join(world.home, "by-hand");
  const checkout = await timed(() => git(world, "worktree", "add", "--quiet", "-B", "by-hand", cwd));
  const coldStart = await timeToRequest(world, vendor, () => world.run([...vendor.alone], { cwd }));
  await git(world, "worktree", "remove", "--force", cwd);
  return checkout + coldStart;
}

/** Times `opal delegate --worktree` up to the model's first request, against `git worktree add` and the vendor's start. */
export const delegating: Benchmark = async (world) => {
  await makeRepository(world);
  const comparisons: Comparison[] = [];
  for (const vendor of VENDORS) {
    // The first task starts the daemons, and an agent's first start in a home does work that later ones do not.
    await throughOpal(world, vendor);
    const [withOpal, without]: [number[], number[]] = [[], []];
    while (without.length < ROUNDS) {
      withOpal.push(await throughOpal(world, vendor));
      without.push(await byHand(world, vendor));
    }
    comparisons.push({
      what: `${vendor.title}, ${FILES.toLocaleString("en")} files`,
      unit: "ms",
      opal: median(withOpal),
      baseline: { name: "git worktree add, then its own start", value: median(without) },
      target: { atMost: 1.3 },
    });
  }
  return comparisons;
};
