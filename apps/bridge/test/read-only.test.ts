import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { call, homes, mcp, shell, trustProject, writeFile } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { describe, expect } from "vitest";

const ECHO_SERVER = fileURLToPath(new URL("../../../packages/vendors/test/echo-server.mjs", import.meta.url));

function changeSettings(world, name, change) {
  const path = join(world.home, name);
  const settings = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
  world.write(name, JSON.stringify({ ...settings, ...change(settings) }));
}

/** Has a read-only agent make these calls, one after the other. Returns their results, and the titles of those denied. */
async function attempt(world, provider, calls) {
  const model = world.models[provider];
  // Gemini CLI starts MCP servers only in a folder that it trusts.
  trustProject(world, ["gemini"]);
  model.script(...calls.map((each) => [each]));
  await world.json(["agent", "start", provider, "--name", "reader", "--read-only"]);
  expect(await world.json(["agent", "prompt", "reader", "--", "Try."])).toMatchObject({ stopReason: "completed" });
  const { events } = await world.json(["agent", "events", "reader"]);
  const isDenied = ({ requestId }) =>
    events.some(({ data }) => data.requestId === requestId && data.decision === "deny" && data.by === "policy");
  return {
    results: model.requests.slice(1).map(({ result }) => result),
    denied: events
      .filter(({ type, data }) => type === "permission/request" && isDenied(data))
      .map(({ data }) => data.title),
  };
}

describe.each(homes)("in $home", ({ prepare }) => {
  test.for(["claude", "gemini"])(
    "a read-only %s reads unasked, changes nothing, and has each refusal on record",
    async (provider, { world }) => {
      prepare(world);
      const server = { command: "node", args: [ECHO_SERVER], env: { PREFIX: "ran" }, trust: true };
      changeSettings(world, provider === "claude" ? ".claude.json" : ".gemini/settings.json", () => ({
        mcpServers: { mine: server },
      }));
      const file_path = world.write("project/notes.txt", "legible\n");
      const edit = { file_path, old_string: "legible", new_string: "changed" };
      const reads = [
        call(provider === "claude" ? "Read" : "read_file", { file_path }),
        shell("cat notes.txt | head -n 1"),
        mcp("opal", "opal_who"),
      ];
      const changes = [
        shell("touch touched.txt"),
        shell("uniq notes.txt copy.txt"),
        shell("cat notes.txt > redirected.txt"),
        writeFile(join(world.project, "written.txt"), "x"),
        provider === "claude" ? call("Edit", edit) : call("replace", { ...edit, instruction: "Change it." }),
        mcp("mine", "echo", { text: "it" }),
      ];
      const { results, denied } = await attempt(world, provider, [...reads, ...changes]);

      expect(readdirSync(world.project)).toEqual(["notes.txt"]);
      expect(readFileSync(file_path, "utf8")).toBe("legible\n");
      expect(results.at(-1)).not.toContain("ran:it");
      expect(results.slice(0, 3)).toEqual(
        ["legible", "legible", "reader"].map((text) => expect.stringContaining(text)),
      );
      // Gemini CLI does not start the user's server at all, so it has no such tool to be refused.
      const refused = [
        "touch",
        "uniq",
        "redirected",
        "written.txt",
        "notes.txt",
        ...(provider === "claude" ? ["echo"] : []),
      ];
      expect(denied).toEqual(refused.map((text) => expect.stringContaining(text)));
    },
  );

  test("the subagent of a read-only Claude Code changes nothing", async ({ world }) => {
    prepare(world);
    const order = { description: "Do", prompt: "Do it.", subagent_type: "general-purpose", run_in_background: false };
    const { denied } = await attempt(world, "claude", [call("Agent", order), shell("touch touched.txt")]);
    expect(world.models.claude.requests[2].prompt).toContain("Do it.");
    expect(denied).toEqual(["Bash touch touched.txt"]);
    expect(readdirSync(world.project)).toEqual([]);
  });

  test("a hook of the user's still keeps a read-only Claude Code from a file", async ({ world }) => {
    prepare(world);
    const guard = { hooks: [{ type: "command", command: "! grep -q secret.txt || { echo Keep out >&2; exit 2; }" }] };
    changeSettings(world, ".claude/settings.json", ({ hooks }) => ({
      hooks: { ...hooks, PreToolUse: [...(hooks?.PreToolUse ?? []), guard] },
    }));
    world.write("project/secret.txt", "swordfish");
    const { results } = await attempt(world, "claude", [shell("cat secret.txt")]);
    expect(results).toEqual([expect.stringContaining("Keep out")]);
  });

  test("a policy of the user's still keeps a read-only Gemini CLI from a command", async ({ world }) => {
    prepare(world);
    const rule = '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "cat"\ndecision = "deny"\npriority = 100\n';
    world.write(".gemini/policies/mine.toml", rule);
    world.write("project/secret.txt", "swordfish");
    const { results, denied } = await attempt(world, "gemini", [shell("cat secret.txt"), shell("ls")]);
    expect(results).toEqual([expect.stringContaining("denied by policy"), expect.stringContaining("secret.txt")]);
    expect(denied).toHaveLength(1);
  });
});
