import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "@opal/core";
import { call, say, shell, think, trustProject } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { resolveProvider } from "@opal/vendors";
import { expect } from "vitest";
import { geminiFormat } from "../../../packages/vendors/src/gemini/session/format.ts";
import { readGemini, summary, writeGemini } from "../../../packages/vendors/test/sessions/gemini-fixtures.ts";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const text = (text) => [{ type: "text", text }];
const image = { type: "image", mediaType: "image/png", base64: PIXEL };
const heard = ({ models }) => models.gemini.requests.at(-1).history.filter(({ type }) => type !== "system");
const done = (id, tool, parts) => ({ id, tool, outcome: { parts, failed: false } });

/** What Gemini has added since `before` was read. All that was read then must still be as it was. */
function addedTo(path, before, env) {
  const { entries } = readGemini(path, env);
  expect(entries.filter(({ origin }) => origin.position < before.session.end)).toEqual(before.entries);
  return entries.slice(before.entries.length).map(summary);
}

test("an old conversation's twin goes on in the real Gemini CLI, by ACP and by --resume", async ({ world }) => {
  trustProject(world, ["gemini"]);
  const { env } = world;
  const twin = writeGemini(env, world.project, [
    { type: "user", parts: text("Forgotten") },
    { type: "compaction", summary: "So far" },
    { type: "user", parts: [...text("/src/a.ts is\u2028broken"), image] },
    { type: "assistant", text: "Looking." },
    {
      type: "tools",
      exchanges: [
        done("c1", { kind: "glob", pattern: "*" }, []),
        done("c2", { kind: "read", path: "/a.png" }, [image]),
      ],
    },
    { type: "context", parts: text("A hook spoke") },
    { type: "tools", exchanges: [done("c3", { kind: "shell", command: "ls" }, text("a.png"))] },
  ]);
  const written = readGemini(twin.path, env);
  const agent = await resolveProvider("gemini", loadConfig(env.OPAL_HOME), env).start({
    cwd: world.project,
    env,
    resume: twin.id,
    mcpServers: [],
    permissions: "allow",
    onEvent() {},
    onPermission: async () => ({ allowed: true }),
  });
  try {
    expect(addedTo(twin.path, written, env)).toEqual([]);
    expect(readGemini(twin.path, env).session.mirror).toBe(true);
    expect(geminiFormat.holder(twin, env)).toEqual({ pid: agent.pid });
    world.models.gemini.script([say("Running."), shell("echo no; exit 3")], [say("It failed.")]);
    await agent.prompt("Run it", "turn");
  } finally {
    await agent.close();
  }
  expect(geminiFormat.holder(twin, env)).toBeUndefined();
  expect(addedTo(twin.path, written, env)).toEqual([
    "user: Run it",
    "assistant: Running.",
    "call: shell",
    "result: no",
    "assistant: It failed.",
  ]);

  // A run of another session is when Gemini deletes those that are old.
  await world.run(["gemini", "-p", "Unrelated"]);
  const continued = readGemini(twin.path, env);
  await world.run(geminiFormat.promptCommand(twin.id), { input: "Go on" });
  expect(addedTo(twin.path, continued, env)).toEqual(["user: Go on", "assistant: OK"]);
  expect(geminiFormat.locate(twin.id, env)).toBe(twin.path);
  expect(heard(world)).toMatchObject([
    { type: "user", text: expect.stringContaining("So far") },
    { type: "assistant" },
    { type: "user", text: "\u200b/src/a.ts is\u2028broken" },
    { type: "image" },
    { type: "assistant", text: "Looking." },
    { name: "glob" },
    { name: "read_file" },
    { type: "result", id: "c1", text: "" },
    { type: "result", id: "c2" },
    { type: "image" },
    { type: "user", text: expect.stringContaining("A hook spoke") },
    { name: "run_shell_command", input: { command: "ls" } },
    { type: "result", text: expect.stringContaining("Output: a.png") },
    { type: "assistant", text: expect.stringContaining("interrupted") },
    { type: "user", text: "Run it" },
    { type: "assistant", text: "Running." },
    { name: "run_shell_command" },
    { type: "result" },
    { type: "assistant", text: "It failed." },
    { type: "user", text: "Go on" },
  ]);
});

test("the real Gemini CLI picks up what is appended to a session of its own", async ({ world }) => {
  trustProject(world, ["gemini"]);
  const { env } = world;
  writeFileSync(join(world.project, "a.txt"), "alpha\n");
  writeFileSync(join(world.project, "dot.png"), PIXEL, "base64");
  world.models.gemini.script(
    [
      think("private"),
      call("read_file", { file_path: "dot.png" }),
      call("replace", { file_path: "a.txt", instruction: "Rename", old_string: "alpha", new_string: "beta" }),
    ],
    [say("Renamed.")],
  );
  await world.run(["gemini", "--approval-mode", "yolo", "-p", "Rename it"]);
  const [own] = geminiFormat.list(env);
  expect(geminiFormat.preview(own, env)).toMatchObject({ cwd: world.project, firstPrompt: "Rename it" });
  expect(readGemini(own.path, env).entries).toMatchObject([
    { type: "user" },
    { tool: { kind: "read", path: join(world.project, "dot.png") } },
    { tool: { kind: "edit" } },
    { outcome: { parts: [image] } },
    { outcome: { original: "alpha\n", failed: false } },
    { text: "Renamed." },
  ]);

  const bytes = readFileSync(own.path, "utf8");
  const exchanges = [done("c1", { kind: "read", path: "/a.txt" }, text("beta"))];
  writeGemini(
    env,
    world.project,
    [
      { type: "user", parts: text("Elsewhere") },
      { type: "tools", exchanges },
      { type: "assistant", text: "Read." },
    ],
    own,
  );
  const appended = readGemini(own.path, env);
  await world.run(["gemini", "--resume", own.id, "-p", "Back"]);
  expect(readFileSync(own.path, "utf8").startsWith(bytes)).toBe(true);
  expect(addedTo(own.path, appended, env)).toEqual(["user: Back", "assistant: OK"]);
  expect(heard(world).slice(-6)).toMatchObject([
    { text: "Renamed." },
    { text: "Elsewhere" },
    { name: "read_file" },
    { text: "beta" },
    { text: "Read." },
    { text: "Back" },
  ]);
  expect(heard(world).filter(({ type }) => type === "result")).toHaveLength(3);
});
