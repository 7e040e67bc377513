import { existsSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { callBroker, runningDaemon } from "@opal/client";
import { untilEnded } from "@opal/platform";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";

/** Without the agents' programs, whose versions the doctor would ask for. */
const doctor = (world, ...flags) => world.json(["doctor", ...flags], { env: { PATH: "/nowhere" } });
const findingOf = ({ checks }, name) => checks.find((each) => each.name === name);
const send = (world, text) => callBroker("send", { to: "ann", text }, { env: world.env });
const WAY_BACK = { code: "storage_failed", hint: expect.stringContaining("opal doctor --repair") };

test.for([
  ["cut in half", (path) => truncateSync(path, statSync(path).size / 2)],
  ["emptied", (path) => truncateSync(path)],
  ["missing", (path) => rmSync(path)],
])("databases that are %s are refused, and a repair brings back mail and agents", async ([, damage], { world }) => {
  world.configure();
  await world.json(["agent", "start", "scripted", "--name", "builder"]);
  await world.as("ann", ["who"]);
  await send(world, "precious");
  for (const name of ["bridge", "broker"]) await world.json([name, "stop"]);
  const paths = ["broker.db", "bridge.db"].map((name) => join(world.env.OPAL_HOME, name));
  for (const path of paths) damage(path);
  const damaged = paths.map((path) => (existsSync(path) ? readFileSync(path, "base64") : undefined));

  expect((await world.json(["who"])).error).toMatchObject(WAY_BACK);
  expect((await world.json(["bridge", "start"])).error).toMatchObject(WAY_BACK);
  expect(findingOf(await doctor(world), "broker.db")).toMatchObject({ status: "failed", remedy: WAY_BACK.hint });

  const repaired = await doctor(world, "--repair");
  expect(repaired.repairs).toMatchObject([
    { name: "broker.db", loss: expect.stringContaining("may be lost") },
    { name: "bridge.db" },
  ]);
  expect(repaired.repairs.map(({ kept }) => kept && readFileSync(kept, "base64"))).toEqual(damaged);
  expect(findingOf(repaired, "broker.db").status).toBe("passed");
  expect(findingOf(repaired, "file modes").detail).not.toContain(".db");
  expect((await world.json(["ledger", "search", "precious"])).hits).toHaveLength(1);
  expect((await world.as("ann", ["inbox"])).messages).toMatchObject([{ body: "precious" }]);
  expect((await world.json(["agent", "prompt", "builder", "--", "say alive"])).answer).toBe("alive");
});

test("without a backup, a repair salvages the messages on both sides of the damage", async ({ world }) => {
  await world.as("ann", ["who"]);
  const texts = Array.from({ length: 60 }, (_, index) => `note-${index}-`.padEnd(1000, "x"));
  for (const text of texts) await send(world, text);
  await world.json(["broker", "stop"]);
  const path = join(world.env.OPAL_HOME, "broker.db");
  rmSync(`${path}.backup`, { force: true });
  const bytes = readFileSync(path);
  for (const mark of ["note-20-", "note-40-"]) {
    const page = Math.floor(bytes.indexOf(mark) / 4096) * 4096;
    bytes.fill(0xff, page, page + 4096);
  }
  writeFileSync(path, bytes);
  // The damage is not in what a start reads, so the repair finds this broker running.
  await world.json(["broker", "start"]);
  const broker = runningDaemon("broker", world.env);

  const { repairs } = await doctor(world, "--repair");
  expect(repairs).toMatchObject([{ name: "broker.db", loss: expect.stringContaining("messages") }]);
  expect(await untilEnded([broker], 0)).toBe(true);
  const { messages } = await world.as("ann", ["inbox", "--limit", "100"]);
  expect(messages.map(({ body }) => body)).toEqual(texts.filter((text) => bytes.includes(text)));
  expect(messages.length).toBeGreaterThan(50);
});

test("a repair leaves sound and newer databases alone, and is not for agents", async ({ world }) => {
  await world.json(["who"]);
  await world.json(["agent", "list"]);
  await world.json(["stop"]);
  const path = join(world.env.OPAL_HOME, "bridge.db");
  const newer = readFileSync(path);
  newer.writeUInt32BE(1000, 60);
  writeFileSync(path, newer);
  expect((await doctor(world, "--repair")).repairs).toEqual([]);
  expect(readFileSync(path).equals(newer)).toBe(true);
  expect(readdirSync(world.env.OPAL_HOME).filter((name) => name.includes("damaged"))).toEqual([]);
  expect((await world.json(["doctor", "--repair"], { env: { CLAUDECODE: "1" } })).error.code).toBe("forbidden");
});
