import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { connectBridge } from "@opal/client";
import { examplesIn, runExamples, say } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { serversIn } from "../src/cli/mcp-config.ts";
import { reporter } from "./leaks.ts";

test("the examples of bridge.md get a review and give an agent a turn", async ({ world }) => {
  world.write("project/a.txt", "a new line\n");
  await world.run(["sh", "-c", "git init && git add --intent-to-add a.txt"]);
  world.models.codex.script([say("Looks right.")]);
  world.models.claude.script([say("Test added.")]);
  expect(await runExamples(world, "docs/bridge.md")).toMatch(/^Looks right\.\nbuilder is ready.*\nTest added\.$/);
  expect(world.models.codex.requests[0].prompt).toContain("+a new line");

  const file = world.write("mcp.json", examplesIn("docs/bridge.md", "json").join(""));
  expect(serversIn(file, { NOTES_TOKEN: "t" })).toEqual([
    { name: "notes", command: "node", args: ["notes.mjs"], env: { NOTES_TOKEN: "t" } },
    { name: "search", url: "http://localhost:8080/mcp" },
  ]);
});

test("the examples of http.md drive an agent with curl and with the typed client", async ({ world, need }) => {
  need("curl");
  const bridge = await connectBridge(world.env);
  const asked = new Promise((resolve) => {
    world.models.codex.script(() => {
      resolve();
      return [say("Looks right.")];
    });
  });
  const printed = runExamples(world, "docs/http.md");
  await Promise.race([asked, printed]);
  for await (const { type } of bridge.follow("reviewer")) if (type === "turn/end") break;
  await bridge.call("closeAgent", { agent: "reviewer" });
  expect(await printed).toMatch(/^data: .*"turn\/end".*"answer":"Looks right\."/m);

  mkdirSync(join(world.project, "node_modules"));
  symlinkSync(fileURLToPath(new URL("../../..", import.meta.url)), join(world.project, "node_modules/opal-agents"));
  world.models.codex.script([say("It makes a team.")]);
  const program = world.write("project/example.mjs", examplesIn("docs/http.md", "ts").join(""));
  expect(await world.run(["node", program])).toMatchObject({ exitCode: 0, stdout: "It makes a team." });
});

test("the examples of homes.md give one agent a user's home and another a browser", async ({ world }) => {
  const standIn = { protocol: "acp", command: reporter };
  world.configure({ providers: { claude: standIn, codex: standIn } });
  chmodSync(world.write("bin/playwright-mcp", "#!/bin/sh\necho 0.0.86\n"), 0o755);
  expect(await runExamples(world, "docs/homes.md")).toMatch(/^codex .* was there already.*^playwright 0\.0\.86/ms);
  const { agents } = await world.json(["agent", "list"]);
  expect(agents).toMatchObject([
    { home: { scope: "user" }, credentials: { injectedKeys: ["ANTHROPIC_API_KEY"] } },
    { name: "tester", home: { scope: "conversation", browserTools: true } },
  ]);
});

test("the example of sequences.md starts, prompts, polls and closes by its cookie", async ({ world, need }) => {
  need("curl");
  world.configure({ providers: { codex: { protocol: "acp", command: reporter } } });
  const printed = await runExamples(world, "docs/sequences.md");
  const results = printed.split(/(?=\{"result":\{"ok")/).map((each) => JSON.parse(each).result);
  expect(results.map(({ status }) => status)).toEqual(["started", "submitted", "ok", "closed"]);
  expect([results[1].cursor, results[2].events[0].type]).toEqual([2, "turn/start"]);
});
