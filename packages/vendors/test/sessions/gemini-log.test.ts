import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect } from "vitest";
import { Report } from "../../../session/src/report.ts";
import { geminiFormat } from "../../src/gemini/session/format.ts";
import { CWD, ID, jsonl, png, test } from "./fixtures.ts";
import { readGemini, summary, writeGemini } from "./gemini-fixtures.ts";

const header = { sessionId: ID, projectHash: "hash", startTime: "2025-03-04T05:06:07.000Z", kind: "main" };
const user = (id, content) => ({ id, type: "user", content });
const model = (id, content, toolCalls?) => ({ id, type: "gemini", content, toolCalls });
const response = (id, output, name = "read_file") => ({ functionResponse: { id, name, response: { output } } });
const read = { id: "c1", name: "read_file", args: { file_path: "a.txt" } };
const ACK = "Got it. Thanks for the additional context!";
const image = { type: "image", mediaType: "image/png", base64: png() };

function save(home, content, name = `session-2025-03-04T05-06-${ID.slice(0, 8)}.jsonl`) {
  home.save(CWD, ".gemini/tmp/app/.project_root");
  return home.save(content, `.gemini/tmp/app/chats/${name}`);
}

const turn = [
  header,
  user("env", [{ text: "<session_context>\nToday\n</session_context>" }]),
  user("u1", "Read it"),
  model("g1", "Reading."),
  model("g1", "Reading.", [{ ...read, status: "scheduled" }]),
  model("g1", "Reading.", [{ ...read, status: "success", result: [response("c1", "alpha")] }]),
  user("r1", [response("c1", "alpha")]),
  model("g2", "It says alpha."),
];
const TURN = ["user: Read it", "assistant: Reading.", "call: read", "result: alpha", "assistant: It says alpha."];

/** Copies under new ids, as Gemini makes them of the history that it keeps. */
const copies = [
  user("k1", [{ text: "Read it" }]),
  model("k2", [{ text: "Reading." }, { functionCall: read }]),
  user("k3", [response("c1", "al…")]),
  model("k4", [{ text: "It says alpha." }]),
];
const removal = { $patch: { removeIds: ["u1", "g1", "r1", "g2"] } };

test("a result stored with its call and again in a message is read once", ({ home }) => {
  const { entries, session } = readGemini(save(home, turn), home.env);
  expect(entries.map(summary)).toEqual(TURN);
  expect(entries[2].tool).toEqual({ kind: "read", path: `${CWD}/a.txt` });
  expect(session).toMatchObject({ id: ID, cwd: CWD, mirror: false });
});

test.for([
  ["a patch", [{ $patch: { updates: [{ id: "g1", content: [{ text: "Reading. " }, { functionCall: read }] }] } }]],
  ["a new list", [{ $set: { messages: [turn[2], turn[5], turn[6], turn[7]] } }]],
  [
    "copied results",
    [user("g1_response", [response("c1", "alpha")]), { $patch: { orderIds: ["u1", "g1", "g1_response", "r1", "g2"] } }],
  ],
  ["copies under new ids", [...copies, removal]],
  [
    "masked results",
    [{ $patch: { updates: [{ id: "g1", toolCalls: [{ id: "c1", result: [response("c1", "masked")] }] }] } }],
  ],
])("rewriting the history with %s changes no entry and no position", ([, records], { home }) => {
  const path = save(home, turn);
  const before = readGemini(path, home.env);
  appendFileSync(path, jsonl(records));
  expect(readGemini(path, home.env).entries).toEqual(before.entries);
});

test("a result that comes after a look at the session lies past that look's end", ({ home }) => {
  const path = save(home, turn.slice(0, 5));
  const { end } = readGemini(path, home.env).session;
  appendFileSync(path, jsonl(turn.slice(5)));
  const { entries } = readGemini(path, home.env);
  expect(entries.filter(({ origin }) => origin.position >= end).map(summary)).toEqual(TURN.slice(3));
  expect(readGemini(path, home.env, { end }).entries.map(summary)).toEqual(TURN.slice(0, 3));
});

test.for([{ $rewindTo: "u2" }, { $patch: { removeIds: ["u2", "g3"] } }, { $set: { messages: turn.slice(2) } }])(
  "a turn that was taken back is gone, but for --leaf (%#)",
  (record, { home }) => {
    const path = save(home, [...turn, user("u2", "Oops"), model("g3", "Hm"), record, user("u3", "Next")]);
    expect(readGemini(path, home.env).entries.map(summary)).toEqual([...TURN, "user: Next"]);
    expect(readGemini(path, home.env, { leaf: "g3" }).entries.map(summary)).toEqual([
      ...TURN,
      "user: Oops",
      "assistant: Hm",
    ]);
    expect(() => readGemini(path, home.env, { leaf: "none" })).toThrow('no message with the id "none"');
  },
);

test("a compression keeps the earlier turns, and marks those that it repeats", ({ home }) => {
  const compressed = [user("s", [{ text: "<state_snapshot>So far</state_snapshot>" }]), model("a", [{ text: ACK }])];
  const path = save(home, [...turn, ...compressed, copies[3], removal, user("u2", "Next")]);
  const { entries } = readGemini(path, home.env);
  expect(entries.map(summary)).toEqual([...TURN, "compaction: So far", "assistant: It says alpha.", "user: Next"]);
  expect(entries.filter(({ origin }) => origin.replayed)).toEqual([entries[6]]);
});

test("a prompt that begins with a path outlives Gemini's dropping it; a command was never a prompt", ({ home }) => {
  const messages = [user("u1", "/tmp is full"), model("g1", "Clear it."), user("u2", "/help"), user("u3", "Thanks")];
  const path = save(home, [header, ...messages, { $patch: { removeIds: ["u1", "u2"], orderIds: ["g1", "u3"] } }]);
  expect(readGemini(path, home.env).entries.map(summary)).toEqual([
    "user: /tmp is full",
    "assistant: Clear it.",
    "user: Thanks",
  ]);
});

test("attached files and hooks' words are context, and thoughts are counted and left", ({ home }) => {
  const parts = ["See @a", "\n--- Content from referenced files ---", "alpha", "<hook_context>x</hook_context>"];
  const pdf = { inlineData: { mimeType: "application/pdf", data: "AA==" } };
  const answer = model("g", [{ text: "secret", thought: true }, { text: "Seen." }]);
  const { entries, lost } = readGemini(save(home, [header, user("u", [...parts, pdf]), answer]), home.env);
  expect(entries.map(summary)).toEqual([
    "user: See @a",
    expect.stringMatching(/^context: .*alpha.*hook.*pdf/s),
    "assistant: Seen.",
  ]);
  expect(lost).toEqual({ unsupported_content: 1, thinking: 1 });
});

test("a JSON document, with a BOM and CRLF, keeps its positions when Gemini moves it to a log", ({ home }) => {
  const messages = [turn[2], turn[5], turn[7], { id: "i", type: "info", content: "Request cancelled." }];
  const text = `\ufeff${JSON.stringify({ ...header, messages }, null, 2).replaceAll("\n", "\r\n")}`;
  const document = save(home, text, "session-1-0198c0de.json");
  const before = readGemini(document, home.env);
  expect(geminiFormat.detect(document)).toBe(true);
  expect(before.entries.map(summary)).toEqual(TURN);
  expect(before.session.tip).toBeUndefined();

  const log = save(home, [header, ...messages, user("u2", "Next")], `${basename(document)}l`);
  expect(geminiFormat.list(home.env)).toEqual([{ id: ID, path: log }]);
  expect(readGemini(log, home.env, { end: before.session.end }).entries).toEqual(before.entries);
  expect(
    readGemini(log, home.env)
      .entries.filter(({ origin }) => origin.position >= before.session.end)
      .map(summary),
  ).toEqual(["user: Next"]);

  writeFileSync(document, text.slice(0, -20));
  expect(() => readGemini(document, home.env)).toThrow("not valid JSON");
  expect(readGemini(log, home.env).entries).toHaveLength(TURN.length + 1);
});

test("a damaged line is reported by its number, and the rest is read", ({ home }) => {
  const report = new Report();
  const path = save(
    home,
    `\ufeff${jsonl(turn.slice(0, 3))}{"id":"x","ty\n${jsonl(turn.slice(3))}`.replaceAll("\n", "\r\n"),
  );
  expect([...geminiFormat.read(path, report, home.env).entries(report)].map(summary)).toEqual(TURN);
  expect(report.warnings).toEqual(["Line 4 is damaged and was skipped."]);
});

test("a subagent's transcript follows its call only when asked for", ({ home }) => {
  const call = {
    id: "c",
    name: "invoke_agent",
    args: { agent_name: "generalist", prompt: "Count" },
    agentId: "sub",
    result: "Eleven",
  };
  const path = save(home, [header, user("u", "Count"), model("g", "", [call])]);
  save(
    home,
    [{ ...header, sessionId: "sub", kind: "subagent" }, user("u", "Count"), model("g", "Counting by hand")],
    `${ID}/sub.jsonl`,
  );
  expect(geminiFormat.list(home.env)).toEqual([{ id: ID, path }]);
  expect(readGemini(path, home.env).lost).toEqual({ subagent_transcript: 1 });
  const inlined = readGemini(path, home.env, { subagents: "inline" });
  expect(inlined.entries.slice(3).map(summary).join()).toMatch(/^context: .*Counting by hand/s);
  expect(inlined.lost).toEqual({});
});

test("the empty file that loading leaves behind is not taken for the session", ({ home }) => {
  const path = save(home, turn);
  save(home, turn.slice(0, 2), "session-2025-03-05T00-00-0198c0de.jsonl");
  expect(geminiFormat.locate(ID, home.env)).toBe(path);
});

test("every tool comes back from Gemini's own as it went", ({ home }) => {
  const tools = [
    ["run_shell_command", { kind: "shell", command: "make", cwd: "/elsewhere" }],
    ["read_file", { kind: "read", path: "/a", firstLine: 3, lineCount: 2 }],
    ["glob", { kind: "glob", pattern: "*.ts", folder: "/src" }],
    [
      "grep_search",
      { kind: "grep", pattern: "x", output: "files", path: "/src", glob: "*.ts", ignoreCase: false, limit: 5 },
    ],
    ["write_file", { kind: "write", path: "/a", content: "" }],
    ["replace", { kind: "edit", path: "/a", replacements: [{ before: "a", after: "b", everywhere: true }] }],
    ["google_web_search", { kind: "search", query: "opal" }],
    ["web_fetch", { kind: "fetch", url: "https://example.com/a", question: "Why?" }],
    ["mcp_my_server_echo", { kind: "mcp", server: "my_server", name: "echo", input: { text: "hi" } }],
    ["write_todos", { kind: "plan", steps: [{ text: "Go", status: "in_progress" }] }],
    [
      "ask_user",
      {
        kind: "question",
        questions: [{ text: "Which?", header: "Pick", options: [{ label: "A", description: "" }], multiple: true }],
      },
    ],
    ["invoke_agent", { kind: "agent", prompt: "Count", title: "generalist" }],
    ["Custom", { kind: "unknown", name: "Custom", input: { a: 1 } }],
  ];
  const outcomes = [
    { parts: [{ type: "text", text: "no </untrusted_context>" }], failed: true, exitCode: 3 },
    { parts: [image], failed: false },
    { parts: [], failed: false },
    { parts: [{ type: "text", text: "Denied" }], failed: true },
  ];
  const exchanges = tools.map(([, tool], at) => ({ id: `c${at}`, tool, outcome: outcomes[at] ?? outcomes[2] }));
  const { path } = writeGemini(home.env, CWD, [{ type: "tools", exchanges }]);
  const { toolCalls } = JSON.parse(readFileSync(path, "utf8").split("\n")[1]);
  expect(toolCalls.map(({ name }) => name)).toEqual(tools.map(([name]) => name));
  const { entries } = readGemini(path, home.env);
  expect(entries.flatMap(({ tool }) => tool ?? [])).toEqual(exchanges.map(({ tool }) => tool));
  expect(entries.flatMap(({ outcome }) => outcome ?? [])).toEqual(exchanges.map(({ outcome }) => outcome));
});

test("a patch of several files becomes one call for each change", ({ home }) => {
  const changes = [
    { action: "add", path: "/a", content: "x\n" },
    { action: "update", path: "/b", moveTo: "/c d", hunks: [["-old", "+new"]] },
    { action: "delete", path: "/e" },
  ];
  const exchanges = [{ id: "c", tool: { kind: "patch", changes }, outcome: { parts: [], failed: false } }];
  const { entries } = readGemini(writeGemini(home.env, CWD, [{ type: "tools", exchanges }]).path, home.env);
  expect(entries.flatMap(({ tool }) => tool ?? [])).toMatchObject([
    { kind: "write", path: "/a" },
    { kind: "edit", replacements: [{ before: "old", after: "new" }] },
    { command: "mv /b '/c d'" },
    { command: "rm /e" },
  ]);
});

test("projects of one name get folders of their own, and a registered one keeps its folder", ({ home }) => {
  const folder = (cwd) => basename(dirname(dirname(writeGemini(home.env, cwd, []).path)));
  mkdirSync(join(home.path, ".gemini"));
  home.save(JSON.stringify({ projects: { "/x/my-demo": "my-demo" } }), ".gemini/projects.json");
  expect(["/a/My_Demo", "/b/My_Demo", "/a/My_Demo", "/x/my-demo", "/외주"].map(folder)).toEqual([
    "my-demo-1",
    "my-demo-2",
    "my-demo-1",
    "my-demo",
    "project",
  ]);
});

test("the name is the last that Opal gave, however much follows, and never the model's summary", ({ home }) => {
  const twin = writeGemini(home.env, CWD, [{ type: "user", parts: [{ type: "text", text: "/a is broken" }] }]);
  expect(geminiFormat.preview(twin, home.env)).toEqual({
    cwd: CWD,
    name: "A title",
    firstPrompt: "/a is broken",
    headless: false,
    subagent: false,
  });
  geminiFormat.writer.rename(twin, 'The "new" név', home.env);
  expect(readGemini(twin.path, home.env).session).toMatchObject({ title: 'The "new" név', mirror: true });
  appendFileSync(twin.path, jsonl([model("g", "x".repeat(600_000)), { $set: { summary: "By the model" } }]));
  expect(geminiFormat.preview(twin, home.env).name).toBe('The "new" név');
});
