import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { call, say, shell, think, useDirectToolCalls, writeFile } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const heard = (model) => model.requests.at(-1).history.filter(({ type }) => type !== "system");

test("a session of the real Claude Code goes on in the real Codex", async ({ world }) => {
  const file_path = join(world.project, "greet.js");
  const picture = join(world.project, "dot.png");
  writeFileSync(picture, PIXEL, "base64");
  world.models.claude.script(
    [think("private thought"), say("Writing it."), writeFile(file_path, 'say("Helo");\n')],
    [call("Edit", { file_path, old_string: "Helo", new_string: "Hello" })],
    [shell("cat greet.js"), call("Read", { file_path: picture })],
    [say("Fixed.")],
  );
  const { stdout } = await world.run([
    "claude",
    "-p",
    "Greet me",
    "--output-format",
    "json",
    "--allowedTools",
    "Bash,Read,Write,Edit",
  ]);

  const twin = await world.json(["session", "translate", JSON.parse(stdout).session_id, "--to", "codex"]);
  expect(twin).toMatchObject({
    agent: "codex",
    warnings: [],
    losses: expect.arrayContaining([{ kind: "thinking", count: 1 }]),
  });
  await world.run(["codex", "exec", "resume", "--skip-git-repo-check", twin.sessionId, "Go on"]);

  expect(heard(world.models.codex)).toMatchObject([
    { type: "user", text: "Greet me" },
    { type: "assistant", text: "Writing it." },
    { name: "apply_patch", input: expect.stringContaining('*** Add File: greet.js\n+say("Helo");') },
    { type: "result" },
    { name: "apply_patch", input: expect.stringContaining('@@\n-say("Helo");\n+say("Hello");') },
    { type: "result" },
    { name: "exec_command", input: { cmd: "cat greet.js" } },
    { name: "view_image", input: { path: picture } },
    { type: "result", text: 'say("Hello");' },
    { type: "image" },
    { type: "result" },
    { type: "assistant", text: "Fixed." },
    { type: "user", text: "Go on" },
  ]);
  expect(JSON.stringify(world.models.codex.requests)).not.toContain("private thought");
});

test("a session of the real Codex goes on in the real Claude Code, in a project with a very long path", async ({
  world,
}) => {
  useDirectToolCalls(world);
  const cwd = join(world.project, "외주😀", "long".repeat(50));
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, "dot.png"), PIXEL, "base64");
  world.models.codex.script(
    [think("private thought"), writeFile("a.txt", "alpha\n")],
    [shell("cat a.txt"), shell("echo no; exit 3")],
    [say("Written.")],
  );
  const { stdout } = await world.run(
    ["codex", "exec", "--skip-git-repo-check", "--json", "-s", "workspace-write", "Write it", "-i", "dot.png"],
    { cwd },
  );

  const twin = await world.json([
    "session",
    "translate",
    JSON.parse(stdout.split("\n")[0]).thread_id,
    "--to",
    "claude",
  ]);
  // `--continue` looks only in the folder that Claude Code itself derives from the path.
  const resumed = await world.run(["claude", "-p", "Go on", "--continue", "--output-format", "json"], { cwd });
  expect(JSON.parse(resumed.stdout).session_id).toBe(twin.sessionId);

  const history = heard(world.models.claude);
  expect(history).toContainEqual({ type: "image" });
  expect(history.slice(-9)).toMatchObject([
    { type: "user", text: "Write it" },
    { name: "Write", input: { file_path: join(cwd, "a.txt"), content: "alpha\n" } },
    { type: "result" },
    { name: "Read", input: { file_path: join(cwd, "a.txt") } },
    { name: "Bash", input: { command: "echo no; exit 3" } },
    { type: "result", text: expect.stringMatching(/^alpha\s*$/) },
    { type: "result", text: expect.stringMatching(/^Exit code 3\nno/) },
    { type: "assistant", text: "Written." },
    { type: "user", text: "Go on" },
  ]);
  expect(JSON.stringify(world.models.claude.requests)).not.toContain("private thought");
});

test("a wrong agent or id gets an error that says what to do", async ({ world }) => {
  expect(await world.opal(["session", "translate", "x", "--to", "nobody"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("claude, codex"),
  });
  expect(await world.json(["session", "translate", "x", "--to", "codex"])).toMatchObject({
    error: { code: "not_found", hint: expect.stringContaining(".claude") },
  });
});
