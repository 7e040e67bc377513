import { existsSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { programCommand } from "@opal/core";
import { test } from "@opal/testkit/fixture";
import { expect, onTestFinished } from "vitest";
import { join as joinAs, openConsole, saveSession } from "./console-stage.ts";

/** Adds a format that keeps its thread busy, as reading gigabytes does, until the test lets it go. */
function slowFormat(world) {
  const [begun, released] = [join(world.home, "begun"), join(world.home, "released")];
  const module = world.write(
    "slow.mjs",
    `import { existsSync, writeFileSync } from "node:fs";
     const nothing = () => undefined;
     function list() {
       writeFileSync(${JSON.stringify(begun)}, "");
       while (!existsSync(${JSON.stringify(released)})) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
       return [];
     }
     export default { agent: "slow", home: () => "/nowhere", list, detect: nothing, locate: nothing,
       preview: nothing, read: nothing, holder: nothing, resumeCommand: nothing };`,
  );
  world.configure({ session: { formats: [module] } });
  return { begun: () => expect.poll(() => existsSync(begun)).toBe(true), release: () => world.write("released", "") };
}

test.for([
  ["opal", ["mcp"], "opal_session", { search: "needle" }],
  ["opal-translator", ["mcp", "serve"], "list_sessions", { harness: "slow" }],
] as const)("%s's MCP server answers other calls during a search", async ([program, words, name, input], { world }) => {
  const search = slowFormat(world);
  const sessionId = saveSession(world, ["Look", "Here is the needle."]);
  const [command, entry] = programCommand(program);
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command, args: [entry, ...words], cwd: world.project, env: world.env }),
  );
  onTestFinished(() => client.close());

  const searching = client.callTool({ name, arguments: input });
  await search.begun();
  expect((await client.listTools()).tools.map((tool) => tool.name)).toContain(name);
  search.release();
  const { sessions } = JSON.parse((await searching).content[0].text);
  expect(sessions).toMatchObject("search" in input ? [{ sessionId, match: "Here is the needle." }] : []);
});

test("the console goes on showing agents during a search", async ({ world, need }) => {
  const search = slowFormat(world);
  await joinAs(world, "ann");
  const { frame, view } = await openConsole(world, need);
  await view("Sessions");
  await search.begun();
  await joinAs(world, "latecomer");
  await view("Agents");
  await expect.poll(() => frame.locator("main").textContent()).toContain("latecomer");
  search.release();
});
