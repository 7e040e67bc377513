import { readdirSync } from "node:fs";
import { join } from "node:path";
import { runningDaemon } from "@opal/client";
import { untilEnded } from "@opal/platform";
import { mcp, residents, say, shell } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { gitIn, resultsIn, startAgent } from "./conversations.ts";

test.for(["bridge", "broker"])(
  "eight tasks run in worktrees while the %s is killed: each completes once, and nothing is lost or left",
  async (victim, { world }) => {
    const git = gitIn(world);
    await git("init");
    await git("commit", "--allow-empty", "--message", "Start");
    const numbers = [1, 2, 3, 4, 5, 6, 7, 8];
    let goOn;
    const killed = new Promise((resolve) => (goOn = resolve));
    const halfway = new Set();
    world.models.codex.fallback = async (request) => {
      const [, number] = /Mission (\d)/.exec(JSON.stringify(request.history));
      const done = resultsIn(request);
      if (!done.includes("wrote first")) return [shell(`echo ${number} >> first-${number}; echo wrote first`)];
      halfway.add(number);
      await killed;
      return done.includes("wrote second")
        ? [say(`Done ${number}`)]
        : [shell(`touch second-${number}; echo wrote second`)];
    };
    const order = (number) => ({ action: "delegate", mission: `Mission ${number}`, worktree: true, waitMs: 0 });
    world.models.claude.script(numbers.map((number) => mcp("opal", "opal_task", order(number))));
    await (await startAgent(world, "claude", "owner"))("Share it out.");

    await expect.poll(() => halfway.size, { timeout: 60_000 }).toBe(8);
    const daemon = runningDaemon(victim, world.env);
    process.kill(daemon.pid, "SIGKILL");
    await untilEnded([daemon], 10_000);
    goOn();

    const tasks = async () => (await world.json(["task", "list"])).tasks;
    await expect
      .poll(async () => (await tasks()).map(({ state }) => state), { timeout: 60_000, interval: 1000 })
      .toEqual(Array(8).fill("completed"));
    for (const { id, mission } of await tasks()) {
      const number = mission.at(-1);
      const { result, changes } = await world.json(["task", "status", id]);
      expect([result, changes.files]).toEqual([`Done ${number}`, [`first-${number}`, `second-${number}`]]);
      expect(await git("show", `${changes.branch}:first-${number}`)).toBe(number);
    }
    expect(readdirSync(join(world.env.OPAL_HOME, "worktrees"))).toEqual([]);
    expect((await git("worktree", "list")).split("\n")).toHaveLength(1);
    expect((await world.json(["agent", "list"])).agents).toMatchObject([{ name: "owner" }]);
    await world.json(["agent", "close", "owner"]);
    await expect.poll(() => residents(world.home)).toHaveLength(2);
  },
);
