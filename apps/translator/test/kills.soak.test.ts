import { appendFileSync, mkdirSync, watch } from "node:fs";
import { join } from "node:path";
import { Report } from "@opal/session";
import { rounds, test } from "@opal/testkit/fixture";
import { builtInFormats } from "@opal/vendors/formats";
import { expect } from "vitest";

const SESSIONS = 6;
const PADDING = " filler".repeat(4000);

function prompts(format, path, env) {
  const turns = [];
  let afterCheckpoint = false;
  for (const { type, parts } of format.read(path, new Report(), env).entries(new Report())) {
    if (type === "compaction") afterCheckpoint = true;
    if (type !== "user") continue;
    const turn = Number.parseInt(parts[0].text, 10);
    // The long run outgrows the context. The recent turns then follow a checkpoint again, which hides their first copy.
    if (afterCheckpoint && turns.includes(turn)) turns.length = turns.indexOf(turn);
    afterCheckpoint = false;
    turns.push(turn);
  }
  return turns;
}

test("syncs that race each other and are killed leave one twin of each session, with every turn once", async ({
  world,
}) => {
  const folder = join(world.home, ".claude/projects/p");
  mkdirSync(folder, { recursive: true });
  const files = Array.from({ length: SESSIONS }, () => join(folder, `${crypto.randomUUID()}.jsonl`));
  const row = (turn) => ({
    type: "user",
    uuid: `u${turn}`,
    parentUuid: turn ? `u${turn - 1}` : null,
    cwd: world.project,
    message: { role: "user", content: turn + PADDING },
  });
  mkdirSync(world.env.OPAL_HOME);
  const total = rounds(5, 100);

  for (let turn = 0; turn < total; turn++) {
    for (const file of files) appendFileSync(file, `${JSON.stringify(row(turn))}\n`);
    const syncs = [world.opal(["session", "sync"]), world.opal(["session", "sync"])];
    // After a different number of writes each round, so that the kills fall on different steps.
    let writes = 1 + ((turn * 7) % 40);
    const watcher = watch(world.env.OPAL_HOME, () => --writes || syncs.map((sync) => sync.kill("SIGKILL")));
    await Promise.all(syncs);
    watcher.close();
  }
  const results = await Promise.all([world.json(["session", "sync"]), world.json(["session", "sync"])]);

  expect(results.map(({ failed }) => failed)).toEqual([0, 0]);
  for (const format of builtInFormats.filter(({ agent }) => agent === "claude" || agent === "codex")) {
    const found = format.list(world.env).map(({ path }) => prompts(format, path, world.env));
    expect(found).toEqual(Array(SESSIONS).fill([...Array(total).keys()]));
  }
});
