// Everything at once, while the daemons, the agents and the callers are killed, stopped and continued at random.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AgentHost, connectBridge, newCredential, runningDaemon } from "@opal/client";
import { processRef, signalProcess } from "@opal/platform";
import { liveIn, residents, say, shell } from "@opal/testkit";
import { rounds, test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { gitIn, resultsIn, startAgent } from "./conversations.ts";

const SIGNALS = rounds(40, 1000);
const SEED = Number(process.env.OPAL_SEED ?? 1);
const FINAL = ["completed", "failed", "cancelled", "timed_out"];
/** What a caller may be told while processes are being killed. Any other error fails the test. */
const PASSING = ["unavailable", "agent_failed"];

function seeded(seed) {
  let state = seed;
  return (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}

const occurrences = (text, mark) => text.split(mark).length - 1;

/** Runs commands that the storm may hit. */
function callers(world) {
  const running = new Set();
  /** Returns nothing if the command was killed. */
  async function once(args, env) {
    const command = world.opal([...args.slice(0, -1), "--json", "--", args.at(-1)], { env });
    running.add(command.pid);
    const { stdout, stderr, signal } = await command;
    running.delete(command.pid);
    expect(signal ?? stdout, stderr).toBeTruthy();
    return signal ? undefined : JSON.parse(stdout);
  }
  /** Repeats a command, whose `--id` makes that safe, until it has been acknowledged. */
  async function insist(args, env) {
    for (;;) {
      const result = await once(args, env);
      if (result && !result.error) return result;
      if (result) expect(PASSING, JSON.stringify([args, result])).toContain(result.error.code);
    }
  }
  return { running, once, insist };
}

async function storm(world, runningCallers) {
  const random = seeded(SEED);
  const groups = [
    () => ["broker", "bridge"].flatMap((name) => runningDaemon(name, world.env)?.pid ?? []),
    () =>
      residents(world.home).flatMap(({ pid, command }) =>
        /scripted-agent|stream-json|app-server/.test(command) ? pid : [],
      ),
    () => [...runningCallers],
  ];
  for (let sent = 0; sent < SIGNALS; await sleep(100 + random(700))) {
    const pids = groups[random(groups.length)]();
    const victim = pids.length && processRef(pids[random(pids.length)]);
    if (!victim) continue;
    const signals = random(5) < 2 ? ["SIGKILL"] : ["SIGSTOP", "SIGCONT"];
    for (const signal of signals) {
      signalProcess(victim, signal);
      if (signal === "SIGSTOP") await sleep(random(600));
    }
    sent += signals.length;
  }
}

/** Codex does a mission by writing the file that the mission names. Without the mission it only says that it is done. */
function doMission(request) {
  const [, name] = /Write the file (task-\d+)/.exec(JSON.stringify(request.history)) ?? [];
  return !name || resultsIn(request).includes("file written")
    ? [say("Done.")]
    : [shell(`echo ${name} > ${name} && echo file written`)];
}

test("under random signals nothing is lost, repeated or orphaned, and no task completes without its mission", {
  timeout: rounds(300_000, 3_000_000),
}, async ({ world }) => {
  liveIn(world);
  world.configure({ broker: { turns_per_hour: 100_000 }, bridge: { retained_events: 10_000_000 } });
  const git = gitIn(world);
  await git("init");
  await git("commit", "--allow-empty", "--message", "Start");
  world.models.claude.fallback = [say("Noted.")];
  world.models.codex.fallback = doMission;
  for (const name of ["reader", "worker"]) await startAgent(world, "scripted", name);
  const promptMover = await startAgent(world, "claude", "mover");
  await promptMover("<turn 0>");
  const profile = { credential: newCredential(), name: "owner", kind: "terminal", provider: "command" };
  const owner = new AgentHost(world.env, { ...profile, cwd: world.project });
  world.onClose(() => owner.close());
  await owner.attach();
  await owner.report({ permissions: "allow" });

  const { running, once, insist } = callers(world);
  const tasks = new Map();
  let provider = "claude";
  const jobs = {
    mail: (n) => insist(["send", "--to", "reader", "--id", `mail-${n}`, `say <mail ${n}>`]),
    async prompts(n) {
      // A turn that was cut off is an outcome too, and the same id would only show it again.
      while (!(await once(["agent", "prompt", "worker", "--id", `prompt-${n}`, `say <prompt ${n}>`]))?.turnId) {
        const { events = [] } = (await once(["agent", "events", "worker"])) ?? {};
        if (events.some(({ data }) => data.text === `say <prompt ${n}>`)) return;
      }
    },
    asks: () => once(["ask", "scripted", "burst 200"]),
    async tasks(n) {
      const [to, mission] =
        n % 2 ? ["codex", `Write the file task-${n}`] : ["scripted", `write task-${n} task-${n}\nsay Done.`];
      const { id } = await insist(
        ["delegate", "--to", to, "--worktree", "--id", `task-${n}`, mission],
        owner.variables,
      );
      while (!FINAL.includes(tasks.get(n)?.state)) tasks.set(n, await once(["task", "wait", id], owner.variables));
    },
    async switches(n) {
      await once(["agent", "prompt", "mover", `<turn ${n}>`]);
      provider = provider === "claude" ? "codex" : "claude";
      await once(["agent", "switch", "--to", provider, "mover"]);
    },
  };

  const counts = {};
  let calm = false;
  const working = Object.entries(jobs).map(async ([name, job]) => {
    for (let n = 1; !calm; await sleep(500)) {
      await job(n);
      counts[name] = n++;
    }
  });
  await Promise.all([storm(world, running).finally(() => (calm = true)), ...working]);
  // After the storm every job works at once, and is checked with the rest.
  for (const name of Object.keys(jobs)) await jobs[name](++counts[name]);

  const bridge = await connectBridge(world.env);
  async function turnsOf(agent) {
    const texts = [];
    for (let cursor = 0, page; page?.events.length !== 0; cursor = page.nextCursor) {
      page = await bridge.call("readEvents", { agent, cursor });
      texts.push(...page.events.flatMap(({ type, data }) => (type === "turn/start" ? data.text : [])));
    }
    return texts.join("\n");
  }
  const numbers = (count) => Array.from({ length: count }, (_, index) => index + 1);
  const notOnce = (text, kind, count) => numbers(count).filter((n) => occurrences(text, `<${kind} ${n}>`) !== 1);
  await expect.poll(async () => notOnce(await turnsOf("reader"), "mail", counts.mail)).toEqual([]);
  expect(notOnce(await turnsOf("worker"), "prompt", counts.prompts)).toEqual([]);

  expect(tasks.get(counts.tasks).state).toBe("completed");
  expect(new Set([...tasks.values()].map(({ id }) => id)).size).toBe(counts.tasks);
  const kept = [];
  for (const [n, { state, changes, result }] of tasks) {
    if (changes?.worktree) kept.push(changes.worktree);
    if (state !== "completed") continue;
    const file = changes.worktree && join(changes.worktree, `task-${n}`);
    const written = file ? readFileSync(file, "utf8").trim() : await git("show", `${changes.branch}:task-${n}`);
    expect(written, result).toBe(`task-${n}`);
  }
  const worktrees = join(world.env.OPAL_HOME, "worktrees");
  const left = existsSync(worktrees) ? readdirSync(worktrees).map((name) => join(worktrees, name)) : [];
  expect(left.sort()).toEqual(kept.sort());

  // A turn that a model has once received as history is in every later request, once.
  expect((await promptMover("<last turn>")).stopReason).toBe("completed");
  const { provider: last } = await world.json(["agent", "status", "mover"]);
  const turnsIn = (history) =>
    history.flatMap(({ type, text }) => (type === "user" && text.match(/<turn \d+>/g)) || []);
  const received = [...world.models.claude.requests, ...world.models.codex.requests].flatMap(({ history }) =>
    turnsIn(history.slice(0, history.findLastIndex(({ type }) => type === "assistant") + 1)),
  );
  const finalTurns = turnsIn(world.models[last].requests.at(-1).history);
  expect(finalTurns).toEqual(expect.arrayContaining(["<turn 0>", ...received]));
  expect(new Set(finalTurns).size).toBe(finalTurns.length);

  for (const name of ["reader", "worker", "mover"]) await world.json(["agent", "close", name]);
  await expect.poll(async () => (await world.json(["agent", "list"])).agents).toEqual([]);
  await expect.poll(() => residents(world.home).filter(({ command }) => !command.endsWith(" serve"))).toEqual([]);
  expect(residents(world.home)).toHaveLength(2);
  const completed = [...tasks.values()].filter(({ state }) => state === "completed").length;
  if (process.env.OPAL_SOAK) console.log({ signals: SIGNALS, ...counts, completed, kept: kept.length });
});
