import { readFileSync, rmSync } from "node:fs";
import { daemonFiles } from "@opal/client";
import { residents } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";

test("a home has one daemon of a name, which ends when its record is removed", async ({ world }) => {
  const { pid } = await world.json(["broker", "start"]);
  const second = await world.opal(["broker", "serve"]);
  expect(second).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("already running") });
  expect(residents(world.home)).toMatchObject([{ pid }]);

  rmSync(daemonFiles(world.env.OPAL_HOME, "broker").record);
  await expect.poll(() => residents(world.home)).toEqual([]);
});

test("a full log is moved aside whole, and the new one has dated lines", async ({ world }) => {
  const earlier = "An earlier line.\n".repeat(200_000);
  const log = world.write(".opal/logs/broker.log", earlier);
  await world.json(["broker", "start"]);
  expect(readFileSync(`${log}.1`, "utf8") === earlier).toBe(true);
  expect(readFileSync(log, "utf8")).toMatch(/^\d{4}-\d\d-\d\dT\S+ The broker \S+ is ready/);
});
