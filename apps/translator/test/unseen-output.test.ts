import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { call, say, shell, trustProject } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";

// Each test compares a twin with the requests that the real CLI sent to its model.

const marksIn = (text: string) => new Set(text.match(/mark\d+x/g));
const PRINT_MARKS = "seq -f 'mark%gx' 1 9000";
const codex = ["codex", "exec", "-s", "workspace-write", "--skip-git-repo-check", "--json", "go"];

/** The marks that the source's model was sent, and those in the twin which it was not. */
async function compare(world, from: string, source: string, to: string) {
  const seen = marksIn(JSON.stringify(world.models[from].requests));
  const { path } = await world.json(["session", "translate", source, "--to", to]);
  const crossed = [...marksIn(readFileSync(path, "utf8"))];
  return { crossed, unseen: crossed.filter((mark) => !seen.has(mark)) };
}

async function expectOnlyWhatWasSeen(world, from: string, source: string, to: string) {
  const { crossed, unseen } = await compare(world, from, source, to);
  expect([unseen.length, unseen[0], unseen.at(-1)]).toEqual([0, undefined, undefined]);
  expect(crossed).toContain("mark1x");
}

test("what a Codex script kept to itself, or printed only in part, stays behind", async ({ world }) => {
  const config = join(world.home, ".codex/config.toml");
  writeFileSync(config, readFileSync(config, "utf8").replace(/^model = .*\n/m, ""));
  writeFileSync(join(world.project, ".env"), "KEY=mark77777x\n");
  world.models.codex.script(
    [call("exec", 'text((await tools.exec_command({ cmd: "cat .env", login: false })).output.includes("KEY="))')],
    [call("exec", `text(await tools.exec_command({ cmd: "${PRINT_MARKS}", login: false, max_output_tokens: 200 }))`)],
    [
      call(
        "exec",
        `const { output } = await tools.exec_command({ cmd: "cat .env", login: false });
         await tools.exec_command({ cmd: "true " + output, login: false });
         await tools.apply_patch("*** Begin Patch\\n*** Add File: copy\\n+" + output + "*** End Patch\\n");`,
      ),
    ],
    [
      call(
        "exec",
        `// @exec: {"max_output_tokens": 90000}\nfor (let n = 20000; n < 29000; n++) text("mark" + n + "x")`,
      ),
    ],
    [
      call(
        "exec",
        `// @exec: {"max_output_tokens": 90000}\ntext(Array.from({ length: 9000 }, (_, n) => "mark" + (n + 30000) + "x").join())`,
      ),
    ],
    [say("Done.")],
  );
  const { thread_id } = JSON.parse((await world.run(codex)).stdout.split("\n")[0]);
  expect(readFileSync(join(world.project, "copy"), "utf8")).toBe("KEY=mark77777x\n");
  await expectOnlyWhatWasSeen(world, "codex", thread_id, "claude");
});

test("the part of a long output that Codex cut for its model stays behind", async ({ world }) => {
  world.models.codex.script(
    [call("exec_command", { cmd: PRINT_MARKS, login: false, max_output_tokens: 90_000 })],
    [say("Done.")],
  );
  const { thread_id } = JSON.parse((await world.run(codex)).stdout.split("\n")[0]);
  await expectOnlyWhatWasSeen(world, "codex", thread_id, "claude");
});

test("the part of a long output that Gemini CLI cut for its model stays behind", async ({ world }) => {
  trustProject(world, ["gemini"]);
  world.models.gemini.script([shell(PRINT_MARKS)], [say("Done.")]);
  const { stdout } = await world.run(["gemini", "--yolo", "-o", "json", "-p", "go"]);
  await expectOnlyWhatWasSeen(world, "gemini", JSON.parse(stdout).session_id, "claude");
});

test("Claude Code's saved output, its hooks' private output and the unread lines of an edit stay behind", async ({
  world,
}) => {
  const hook = (mark: string) => [{ hooks: [{ type: "command", command: `printf 'mark%sx' ${mark}` }] }];
  const hooks = { SessionStart: hook("70001"), UserPromptSubmit: hook("70002"), PostToolUse: hook("70003") };
  const file_path = join(world.project, "settings.ini");
  writeFileSync(file_path, "OLD_A=mark80001x\nOLD_B=mark80002x\n");
  world.models.claude.script(
    [shell(PRINT_MARKS)],
    [call("Read", { file_path, limit: 1 })],
    [call("Edit", { file_path, old_string: "OLD_", new_string: "NEW_", replace_all: true })],
    [say("Done.")],
  );
  const flags = [
    "--settings",
    JSON.stringify({ hooks }),
    "--allowedTools",
    "Bash,Read,Edit",
    "--output-format",
    "json",
  ];
  const { session_id } = JSON.parse((await world.run(["claude", ...flags, "-p", "go"])).stdout);
  expect(readFileSync(file_path, "utf8")).toContain("NEW_B");
  await expectOnlyWhatWasSeen(world, "claude", session_id, "codex");
  const { crossed } = await compare(world, "claude", session_id, "codex");
  expect(crossed).toEqual(expect.arrayContaining(["mark70001x", "mark70002x", "mark80001x"]));
});

test("the part of an editor's selection that Claude Code cut for its model stays behind", async ({ world }) => {
  const sessionId = randomUUID();
  const content = Array.from({ length: 900 }, (_, at) => `mark${at + 1}x`).join("\n");
  const bodies = [
    { type: "user", message: { role: "user", content: "Look." } },
    {
      type: "attachment",
      attachment: {
        type: "selected_lines_in_ide",
        ideName: "Code",
        filename: "a",
        lineStart: 1,
        lineEnd: 900,
        content,
      },
    },
    { type: "assistant", message: { role: "assistant", content: [{ type: "text", text: "Seen." }] } },
  ];
  const ids = bodies.map(() => randomUUID());
  const timestamp = new Date().toISOString();
  const rows = bodies.map((body, at) =>
    JSON.stringify({
      ...body,
      uuid: ids[at],
      parentUuid: ids[at - 1] ?? null,
      sessionId,
      cwd: world.project,
      timestamp,
    }),
  );
  const folder = join(world.home, ".claude/projects", world.project.replace(/[^a-zA-Z0-9]/g, "-"));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${sessionId}.jsonl`), `${rows.join("\n")}\n`);
  await world.run(["claude", "--resume", sessionId, "-p", "Again."]);
  await expectOnlyWhatWasSeen(world, "claude", sessionId, "codex");
});
