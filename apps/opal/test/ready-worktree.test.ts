import { join } from "node:path";
import { liveIn } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { gitIn } from "./conversations.ts";

const sh = { protocol: "acp", command: [process.execPath, join(import.meta.dirname, "shell-agent.mjs")] };

test("a child has its port, its copies and its set-up, and none of them shows in its work", async ({ world }) => {
  liveIn(world);
  world.configure({ providers: { sh } });
  const git = gitIn(world);
  world.write("project/.gitignore", ".env\nnode_modules/\n");
  world.write("project/.worktreeinclude", ".env\n");
  await git("init");
  await git("add", ".");
  await git("commit", "--message", "Start");
  world.write("project/.env", "SECRET=1\n");
  world.write("project/CLAUDE.local.md", "Be brief.\n");
  world.write("project/draft", "");

  const setup = "mkdir node_modules; echo $OPAL_PORT >node_modules/port";
  const mission = `RUN git add -f .env; (echo $OPAL_PORT; cat node_modules/port CLAUDE.local.md) >seen; until [ -e "$HOME/go" ]; do sleep 0.1; done`;
  const { id } = await world.json(["delegate", "--to", "sh", "--setup", setup, "--", mission]);
  const diff = async () => (await world.opal(["task", "diff", id])).stdout;
  await expect.poll(diff, { timeout: 60_000, interval: 500 }).toContain("+Be brief.");
  expect(await diff()).not.toMatch(/SECRET|CLAUDE\.local/);
  expect((await world.json(["task", "status", id])).warnings).toEqual([expect.stringContaining('to "draft".')]);

  world.write("go", "");
  const { changes, warnings } = await world.json(["task", "wait", id]);
  expect(changes).toEqual({ branch: expect.any(String), files: ["seen"] });
  expect(warnings.join("\n")).toMatch(/to "draft".*\n.*".env" off its branch/);
  expect(await git("show", `${changes.branch}:seen`)).toMatch(/^(2\d{4})\n\1\nBe brief\.$/);
});
