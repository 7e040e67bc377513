import { mcp, say } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { startAgent } from "./conversations.ts";

test("a forked Codex thread is handed over with its earlier history", async ({ world, another }) => {
  const { codex } = world.models;
  const threadOf = async (...args) =>
    JSON.parse((await world.run(["codex", "exec", "--json", "--skip-git-repo-check", ...args])).stdout.split("\n")[0])
      .thread_id;
  codex.script([say("The walrus is noted.")], [say("So is the carpenter.")]);
  const fork = await threadOf("fork", await threadOf("Note the walrus."), "Note the carpenter.");

  const prompt = await startAgent(world, "codex", "ann", "--resume", fork);
  const dossier = { objective: "Go on", summary: "Noted." };
  codex.script([mcp("opal", "opal_handoff", { to: "human", id: "h", dossier, withSession: true })]);
  await prompt("Hand it over.");
  const accepted = await world.json(["handoff", "accept", "h"]);
  expect(accepted.error, codex.requests.at(-1).result).toBeUndefined();

  // A link carries only this one file, to a machine that has none of the sender's threads.
  const { stdout } = await (await another()).opal(["session", "show", accepted.snapshot]);
  expect(stdout.match(/walrus|carpenter\./g)).toEqual(expect.arrayContaining(["walrus", "carpenter."]));
  expect(stdout.match(/The walrus is noted/g)).toHaveLength(1);
});
