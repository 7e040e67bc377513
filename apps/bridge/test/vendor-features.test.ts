import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { connectBridge } from "@opal/client";
import { call, mcp, say, shell, writeFile } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { describe, expect } from "vitest";

const options = ["Red", "Blue"].map((label) => ({ label, description: label }));
const QUESTIONS = {
  claude: call("AskUserQuestion", {
    questions: [{ question: "Which colour?", header: "Colour", options, multiSelect: false }],
  }),
  codex: call("request_user_input", {
    questions: [{ id: "colour", question: "Which colour?", header: "Colour", options }],
  }),
};
const MODELS = { claude: ["claude-haiku-4-5", "claude-sonnet-4-5"], codex: ["gpt-5.5", "another-model"] };

describe.for(["claude", "codex"])("%s", (provider) => {
  test("a question is answered, a turn is steered, and a turn's model is that turn's alone", async ({ world }) => {
    const config = join(world.home, ".codex/config.toml");
    writeFileSync(
      config,
      readFileSync(config, "utf8").replace("[features]", "[features]\ndefault_mode_request_user_input = true"),
    );
    const model = world.models[provider];
    const [usual, other] = MODELS[provider];
    await world.json([
      "agent",
      "start",
      provider,
      "--name",
      "a",
      "--no-join",
      "--permissions",
      "allow",
      "--model",
      usual,
    ]);
    const prompt = (text) => world.json(["agent", "prompt", "a", "--", text]);

    model.script([QUESTIONS[provider]]);
    const asking = prompt("Paint it.");
    await expect
      .poll(async () => (await world.json(["agent", "status", "a"])).openRequests)
      .toMatchObject([{ kind: "question", title: "Which colour?" }]);
    await world.json(["agent", "answer", "a", "--", "Teal"]);
    await asking;
    expect(model.requests.at(-1).result).toContain("Teal");

    expect((await world.json(["agent", "steer", "a", "--", "Too soon."])).error.code).toBe("conflict");
    model.script([shell("touch began; until [ -e go ]; do sleep 0.05; done")]);
    const working = prompt("Work.");
    await expect.poll(() => existsSync(join(world.project, "began"))).toBe(true);
    const { turnId } = await world.json(["agent", "steer", "a", "--", "Mind the walrus."]);
    appendFileSync(join(world.project, "go"), "");
    expect((await working).turnId).toBe(turnId);
    expect(JSON.stringify(model.requests.at(-1).body)).toContain("Mind the walrus.");

    const before = model.requests.length;
    await (await connectBridge(world.env)).call("prompt", { agent: "a", text: "Once.", model: other });
    await prompt("Again.");
    expect(model.requests.slice(before).map(({ body }) => body.model)).toEqual([other, usual]);
  });
});

test("an ACP agent cannot be steered, and says so", async ({ world }) => {
  world.configure();
  await world.json(["agent", "start", "scripted", "--name", "a", "--no-join"]);
  await (await connectBridge(world.env)).call("prompt", { agent: "a", text: "hang" });
  expect((await world.json(["agent", "steer", "a", "--", "Left."])).error.code).toBe("unsupported");
});

test.for(["claude", "codex", "gemini"])(
  "a read-only %s changes nothing, whatever its own settings allow",
  async (provider, { world }) => {
    world.write(
      ".claude/settings.json",
      JSON.stringify({ permissions: { allow: ["Bash", "Write"], defaultMode: "acceptEdits" } }),
    );
    writeFileSync(join(world.project, "notes.txt"), "legible");
    const model = world.models[provider];
    const read = provider === "gemini" ? call("read_file", { file_path: "notes.txt" }) : shell("cat notes.txt");
    model.script([writeFile(join(world.project, "a.txt"), "x")], [shell("touch b.txt")], [read]);
    await world.json(["ask", provider, "--permissions", "read-only", "--", "Try."]);

    expect(["a.txt", "b.txt"].filter((name) => existsSync(join(world.project, name)))).toEqual([]);
    expect(model.requests.at(-1).result).toContain("legible");
  },
);

test("ask takes MCP servers from a file", async ({ world }) => {
  const script = fileURLToPath(new URL("../../../packages/vendors/test/echo-server.mjs", import.meta.url));
  const file = world.write(
    "servers.json",
    JSON.stringify({
      mcpServers: { mine: { type: "stdio", command: "node", args: [script], env: { PREFIX: "got" }, timeout: 9000 } },
    }),
  );
  world.models.claude.script([mcp("mine", "echo", { text: "it" })], ({ result }) => [say(result)]);
  expect(
    (await world.json(["ask", "claude", "--permissions", "allow", "--mcp-config", file, "--", "Call."])).answer,
  ).toContain("got:it");
});

test("a read-only Claude Code keeps the user's own denials, and Opal's tools", async ({ world }) => {
  world.write(".claude/settings.json", JSON.stringify({ permissions: { deny: ["Read(./secret.txt)"] } }));
  const file_path = world.write("project/secret.txt", "swordfish");
  world.models.claude.script([call("Read", { file_path })], [mcp("opal", "opal_who")]);
  await world.json(["agent", "start", "claude", "--name", "reader", "--permissions", "read-only"]);
  await world.json(["agent", "prompt", "reader", "--", "Look."]);
  expect(JSON.stringify(world.models.claude.requests.at(-1).history)).not.toContain("swordfish");
  expect(world.models.claude.requests.at(-1).result).toContain('"name":"reader"');
});
