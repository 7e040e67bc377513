import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { programCommand } from "@opal/core";
import { mcp, say, trustProject } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect, onTestFinished } from "vitest";

async function connect(world, [command, ...args]) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command, args, env: world.env, cwd: world.project }));
  onTestFinished(() => client.close());
  const call = async (name, input = {}, _meta = {}) =>
    JSON.parse((await client.callTool({ name, arguments: input, _meta })).content[0].text);
  return { client, call };
}

const opal = programCommand("opal");

test("the tools do what the commands do, as the agent that the server runs under", async ({ world }) => {
  const { client, call } = await connect(world, [...opal, "run", "--name", "host", "--", ...opal, "mcp"]);
  const { tools } = await client.listTools();
  expect(tools.every(({ name }) => name.startsWith("opal_"))).toBe(true);
  expect(tools.filter(({ inputSchema }) => !inputSchema.properties.action)).toMatchObject([{ name: "opal_console" }]);
  expect(tools.length <= 12 && JSON.stringify(tools).length < 12_000).toBe(true);
  expect((await call("opal_who")).caller.name).toBe("host");

  const asking = world.json(["send", "--to", "host", "--reply", "--id", "q", "--", "Well?"]);
  await expect
    .poll(async () => (await call("opal_inbox")).messages)
    .toMatchObject([{ id: "q", from: { name: "human" } }]);
  const { id } = await call("opal_send", { inReplyTo: "q", text: "Quite.", to: null });
  expect((await asking).answer).toBe("Quite.");
  expect((await call("opal_send", { action: "receipt", messageId: id })).receipt).toBe("read");
  const [hit] = (await call("opal_ledger", { query: "quite" })).hits;
  expect((await call("opal_ledger", { action: "read", ref: hit.ref, sha256: hit.sha256 })).text).toBe("Quite.");

  expect((await call("opal_send", { to: "nobody", text: "hi" })).error.code).toBe("not_found");
  expect((await call("opal_send", { action: "shout" })).error.code).toBe("invalid_input");
  expect((await call("opal_who", {}, { threadId: "another terminal's" })).error.code).toBe("identity_unknown");
});

test("any other MCP host joins through the server, under the same name each time, and is never the human", async ({
  world,
}) => {
  const first = await connect(world, [...opal, "mcp"]);
  const { caller } = await first.call("opal_who");
  expect(caller.name).toBe("test-project");
  await first.client.close();
  await expect.poll(async () => (await world.json(["who"])).agents).toEqual([]);
  await world.json(["send", "--to", caller.id, "--", "Welcome back"]);
  expect((await (await connect(world, [...opal, "mcp"])).call("opal_inbox")).messages).toMatchObject([
    { body: "Welcome back" },
  ]);

  world.configure({ projects: { exclude: [world.project] } });
  expect((await (await connect(world, [...opal, "mcp"])).call("opal_inbox")).error.code).toBe("identity_unknown");
});

test("Codex asks Gemini, which asks Claude Code, and each gets its answer", async ({ world }) => {
  trustProject(world, ["gemini"]);
  const { claude, codex, gemini } = world.models;
  const relay =
    (name) =>
    ({ result }) => [say(`${name} heard: ${/"answer":"([^"]*)"/.exec(result)?.[1]}`)];
  codex.script([mcp("opal", "opal_send", { to: "gemini", text: "What time?", reply: true })], relay("Codex"));
  gemini.script([mcp("opal", "opal_send", { to: "claude", text: "Your clock?", reply: true })], relay("Gemini"));
  claude.script([say("Noon")]);
  await Promise.all(["claude", "codex", "gemini"].map((provider) => world.json(["agent", "start", provider])));

  expect((await world.json(["agent", "prompt", "codex", "--", "Find out."])).answer).toBe(
    "Codex heard: Gemini heard: Noon",
  );
  expect(claude.requests.map(({ prompt }) => prompt)).toEqual([
    expect.stringMatching(/Request from gemini-\w+ .*\n> Your clock\?/),
  ]);
});
