import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { agentIn, cloneInto, linkBySsh } from "./machines.ts";

test("the broker goes on serving while git is slow to describe a repository", async ({ world, another, need }) => {
  const server = await another();
  await cloneInto(world);
  const [bin, other, hold, started] = ["slow-bin", "other", "hold", "started"].map((name) => join(world.home, name));
  for (const folder of [bin, other, hold]) mkdirSync(folder);
  // The stand-in ignores the broker's time limit, so only this test can let it end.
  const script = `#!/bin/sh\ntrap '' TERM\n: > '${started}'\nwhile [ -d '${hold}' ]; do sleep 0.1; done\nexit 1\n`;
  writeFileSync(join(bin, "git"), script, { mode: 0o755 });
  world.env.PATH = `${bin}:${world.env.PATH}`;

  const ann = await agentIn(world, "ann");
  const [eve, joe] = [await agentIn(world, "eve", other), await agentIn(world, "joe", other)];
  const bob = await agentIn(server, "bob");
  // A new link makes the broker ask git about ann's repository.
  const linking = linkBySsh(world, server, need);
  try {
    await expect.poll(() => existsSync(started)).toBe(true);
    expect(await eve("send", { to: "joe", text: "Still here." })).toMatchObject({ receipt: "in_flight" });
    expect(await joe.read()).toEqual(["Still here."]);
    expect(await ann("inbox")).toMatchObject({ messages: [] });
  } finally {
    rmSync(hold, { recursive: true });
    await linking.catch(() => {});
  }
  const { laptopName } = await linking;
  await expect.poll(() => bob.stateOf(`ann@${laptopName}`)).toBe("online");
});
