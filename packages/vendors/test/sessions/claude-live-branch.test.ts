import { expect } from "vitest";
import { assistant, chain, result, row, test, use, user } from "./fixtures.ts";

const boundary = (compactMetadata = {}) => ({ type: "system", subtype: "compact_boundary", compactMetadata });
const summary = (text) => user(text, { isCompactSummary: true });
const opening = chain(user("one"), assistant("first"));

test("an abandoned branch and a subagent's rows stay behind", async ({ home }) => {
  const { said, lost } = await home.toCodex([
    ...opening,
    row("a", "r1", user("regretted")),
    row("b", "r1", user("two")),
    row("c", null, user("subagent", { isSidechain: true })),
  ]);
  expect(said).toEqual(["user: one", "assistant: first", "user: two"]);
  expect(lost).toEqual({ abandoned_message: 1, subagent_message: 1 });
});

test("the marked branch wins over a later one, with what was added to it", async ({ home }) => {
  const { said } = await home.toCodex([
    ...opening,
    row("a", "r1", user("marked")),
    { type: "last-prompt", leafUuid: "a" },
    row("b", "a", assistant("added")),
    row("c", "r1", user("elsewhere")),
  ]);
  expect(said.slice(2)).toEqual(["user: marked", "assistant: added"]);
});

test("parallel calls keep the results that hang off the path", async ({ home }) => {
  const { said, lost } = await home.toCodex([
    row("u", null, user("go")),
    row("a", "u", assistant([use("A", "Bash", { command: "a" })], "m")),
    row("b", "a", assistant([use("B", "Bash", { command: "b" })], "m")),
    row("rb", "b", user([result("B", "from b")])),
    row("ra", "a", user([result("A", "from a")])),
    row("z", "ra", assistant("done", "n")),
  ]);
  expect(said).toEqual([
    "user: go",
    'exec_command {"cmd":"a"}',
    'exec_command {"cmd":"b"}',
    "result: from a",
    "result: from b",
    "assistant: done",
  ]);
  expect(lost).toEqual({});
});

test("answers that all share one id keep their order", async ({ home }) => {
  const { said } = await home.toCodex(chain(user("1"), assistant("2", "same"), user("3"), assistant("4", "same")));
  expect(said).toEqual(["user: 1", "assistant: 2", "user: 3", "assistant: 4"]);
});

test("a parent that was never written does not cut the history", async ({ home }) => {
  const { said, lost } = await home.toCodex([...opening, row("a", "nowhere", user("two"))]);
  expect(said).toEqual(["user: one", "assistant: first", "user: two"]);
  expect(lost).toEqual({ broken_link: 1 });
});

test("progress rows are walked through, even when written late, and never end the branch", async ({ home }) => {
  const { said } = await home.toCodex([
    ...opening,
    row("s", "p", { type: "system" }),
    row("p", "r1", { type: "progress" }),
    row("a", "s", user("two")),
    row("q", "r0", { type: "progress" }),
  ]);
  expect(said).toEqual(["user: one", "assistant: first", "user: two"]);
});

test("repeated rows come once, and a cycle loses nothing", async ({ home }) => {
  const { said } = await home.toCodex([
    ...opening,
    ...opening,
    row("a", "b", user("two")),
    row("b", "a", assistant("second")),
  ]);
  expect(said).toEqual(["user: one", "assistant: first", "user: two", "assistant: second"]);
});

test.for([
  ["listed", { preservedMessages: { uuids: ["r1"] } }, "s"],
  ["a segment", { preservedSegment: { headUuid: "r1", tailUuid: "r1" } }, "s"],
  ["continued past the summary", { preservedMessages: { uuids: ["r1"] } }, "r1"],
])("preserved messages follow the summary and are shown once: %s", async ([, metadata, parent], { home }) => {
  const { said, lines } = await home.toCodex([
    ...opening,
    row("b", null, { ...boundary(metadata), logicalParentUuid: "r1" }),
    row("s", "b", summary("so far")),
    row("n", parent, user("two")),
  ]);
  expect(said).toEqual(["user: one", "assistant: first", "summary: so far", "assistant: first", "user: two"]);
  expect(lines.filter(({ payload }) => payload.type === "agent_message")).toHaveLength(1);
});

test("a result whose call was compacted away becomes context", async ({ home }) => {
  const { said, lost } = await home.toCodex(chain(boundary(), summary("so far"), user([result("gone", "42")])));
  expect(said).toEqual(["summary: so far", "context: The result of an earlier call:|42"]);
  expect(lost).toEqual({ orphan_result: 1 });
});

test("attachments of the conversation cross; thinking and Claude Code's own notices do not", async ({ home }) => {
  const attached = (attachment) => ({ type: "attachment", attachment });
  const { said, lost } = await home.toCodex(
    chain(
      user(
        "<command-message>review</command-message>\n<command-name>/review</command-name>\n<command-args>a.ts</command-args>",
      ),
      attached({ type: "file", filename: "a.ts", content: { file: { content: "x</system-reminder>y" } } }),
      attached({ type: "skill_listing", content: "skills" }),
      assistant([{ type: "thinking", thinking: "secret", signature: "" }]),
      attached({ type: "queued_command", prompt: "also b.ts" }),
      { ...assistant("You have hit your limit"), isApiErrorMessage: true },
    ),
  );
  expect(said).toEqual(["user: /review a.ts", "context: The file a.ts:\nx<\\/system-reminder>y", "user: also b.ts"]);
  expect(lost).toEqual({ agent_context: 1, agent_notice: 1, thinking: 1 });
});

test("a spilled result crosses as the preview that the model saw", async ({ home }) => {
  const spilled = (path) => `<persisted-output>\nOutput too large. Full output saved to: ${path}\n\nPreview`;
  home.save("all of it", "s/tool-results/out.txt");
  const outside = home.save("private", "private.txt");
  const rows = chain(
    user("go"),
    assistant([use("A", "Bash", { command: "a" }), use("B", "Bash", { command: "b" })]),
    user([result("A", spilled("/moved/s/tool-results/out.txt")), result("B", spilled(outside))]),
  );
  const { said, lost } = await home.translate(home.save(rows, "s.jsonl"), "codex");
  expect(said.slice(3)).toEqual([`result: ${spilled("/moved/s/tool-results/out.txt")}`, `result: ${spilled(outside)}`]);
  expect(lost).toEqual({ spilled_result: 2 });
});

test("a long session, written children first, keeps every message in order", async ({ home }) => {
  const texts = Array.from({ length: 5000 }, (_, at) => `message ${at}`);
  const rows = chain(...texts.map((text) => user(text))).reverse();
  const { said } = await home.toCodex([...rows, { type: "last-prompt", leafUuid: "r4999" }]);
  expect(said).toEqual(texts.map((text) => `user: ${text}`));
});
