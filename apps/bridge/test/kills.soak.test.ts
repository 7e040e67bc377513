import { connectBridge, runningDaemon } from "@opal/client";
import { programCommand } from "@opal/core";
import { untilEnded } from "@opal/platform";
import { residents } from "@opal/testkit";
import { rounds, test } from "@opal/testkit/fixture";
import { expect } from "vitest";

test("killed in mid-burst again and again, the bridge loses no event that was seen, repeats none, and leaves no orphan", async ({
  world,
}) => {
  const stubborn = { protocol: "acp", command: [...programCommand("scripted-agent"), "--stubborn"] };
  world.configure({ providers: { stubborn }, bridge: { retained_events: 10_000_000 } });
  const kills = rounds(3, 20);
  const first = await connectBridge(world.env);
  await first.call("startAgent", { provider: "stubborn", name: "a", cwd: world.project });
  const turns = [];
  for (let index = 0; index <= kills; index++) {
    turns.push(
      (await first.call("prompt", { agent: "a", text: index < kills ? "burst 100000000" : "say done" })).turnId,
    );
  }

  const seen = [];
  for (const [round, turnId] of turns.entries()) {
    let chunks = 0;
    for await (const event of (await connectBridge(world.env)).follow("a", seen.length)) {
      seen.push(event);
      if (event.turnId === turnId && (event.type === "turn/end" || ++chunks > 200 + 137 * round)) break;
    }
    if (round === kills) break;
    const daemon = runningDaemon("bridge", world.env);
    process.kill(daemon.pid, "SIGKILL");
    await untilEnded([daemon], 10_000);
  }

  await world.json(["agent", "close", "a"]);
  const stored = [];
  for await (const event of (await connectBridge(world.env)).follow("a")) stored.push(event);
  expect(stored.slice(0, seen.length)).toEqual(seen);
  expect(stored.every(({ seq }, index) => seq === index + 1)).toBe(true);
  for (const [round, turnId] of turns.entries()) {
    const own = stored.filter((event) => event.turnId === turnId);
    const chunks = own.filter(({ type }) => type === "answer/chunk");
    expect(own.filter(({ type }) => type.startsWith("turn/")).map(({ type }) => type)).toEqual([
      "turn/start",
      round < kills ? "turn/error" : "turn/end",
    ]);
    if (round < kills) expect(chunks.every(({ data }, index) => Number(data.text) === index)).toBe(true);
  }
  expect(residents(world.home)).toHaveLength(1);
});
