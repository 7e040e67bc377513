import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { join as commandLine } from "shlex";
import { expect, onTestFinished } from "vitest";
import { Report } from "../../../session/src/report.ts";
import { hermesFormat } from "../../src/hermes/session/format.ts";
import { assistant, CWD, chain, conversation, parseLines, png, result, test, use, user } from "./fixtures.ts";
import { summary } from "./gemini-fixtures.ts";
import { openStore } from "./hermes-stand-in.mjs";
import { translateSession } from "./operations.ts";

const ID = "20260105_100000_abcdef";
const asked = (content) => ({ role: "user", content });
const said = (content) => ({ role: "assistant", content });
const called = (id, name, input) => ({
  role: "assistant",
  tool_calls: JSON.stringify([{ id, type: "function", function: { name, arguments: JSON.stringify(input) } }]),
});
const gave = (tool_call_id, value, tool_name = "terminal") => ({
  role: "tool",
  tool_call_id,
  tool_name,
  content: JSON.stringify(value),
});
const SUMMARY = "[CONTEXT COMPACTION — REFERENCE ONLY] So far";
const END = "--- END OF CONTEXT SUMMARY — respond to the message below, not the summary above ---";

function storeIn(home, options?) {
  const store = openStore(home.path, options);
  onTestFinished(() => store.db.close());
  store.session(ID, options?.early ? {} : { cwd: CWD });
  return store;
}

const read = (home, options?, id = ID) => [
  ...hermesFormat.read(hermesFormat.locate(id, home.env), new Report(), home.env, options).entries(new Report()),
];

function install(
  home,
  script = `exec ${commandLine([process.execPath, fileURLToPath(new URL("hermes-stand-in.mjs", import.meta.url))])} "$@"`,
) {
  chmodSync(home.save(`#!/bin/sh\n${script}\n`, "bin/hermes"), 0o700);
  return { ...home.env, PATH: join(home.path, "bin") };
}

test("a session goes to Claude Code with native tools and its image, and the store is not written to", async ({
  home,
}) => {
  const store = storeIn(home);
  const picture = [
    { type: "text", text: "Fix it" },
    { type: "image_url", image_url: { url: `data:image/png;base64,${png()}` } },
  ];
  store.add(
    ID,
    asked(`\0json:${JSON.stringify(picture)}`),
    { ...called("c1", "terminal", { command: "make" }), reasoning: "secret" },
    gave("c1", { output: "no rule", exit_code: 2, error: null }),
    called("c2", "patch", { path: "a.txt", old_string: "a", new_string: "b" }),
    gave("c2", { success: true }, "patch"),
    called("c3", "memory", { action: "add" }),
    gave("c3", { error: "Full" }, "memory"),
    said("Fixed."),
  );
  store.db.close();
  const file = join(home.path, ".hermes/state.db");
  const bytes = readFileSync(file);
  const twin = await home.translate(ID, "claude");
  expect(twin.said).toEqual([
    "user: Fix it|<image>",
    'Bash {"command":"make"}',
    "error: Exit code 2\nno rule",
    `Edit {"file_path":"${CWD}/a.txt","old_string":"a","new_string":"b"}`,
    'result: {"success":true}',
    'memory {"action":"add"}',
    'error: {"error":"Full"}',
    "assistant: Fixed.",
  ]);
  expect(twin.lost).toEqual({ thinking: 1, foreign_tool: 1 });
  expect((await home.translate(`${file}#${ID}`, "claude")).status).toBe("unchanged");
  expect(readFileSync(file).equals(bytes)).toBe(true);
});

test("a store of an early version is read, and storing its history anew repeats no turn", async ({ home }) => {
  const store = storeIn(home, { early: true });
  store.add(ID, asked("One"), said("1"));
  await home.translate(ID, "claude");
  store.db.exec("DELETE FROM messages");
  store.add(ID, asked("One"), said("1"), asked("Two"), said("2"));
  expect((await home.translate(ID, "claude")).said).toEqual(["user: One", "assistant: 1", "user: Two", "assistant: 2"]);
});

test("a turn that is undone in Hermes leaves the twin", async ({ home }) => {
  const store = storeIn(home);
  store.add(ID, asked("One"), said("1"), asked("Oops"), said("Hm"));
  await home.translate(ID, "claude");
  store.db.exec("UPDATE messages SET active = 0 WHERE id > 2");
  store.add(ID, asked("Two"), said("2"));
  const twin = await home.translate(ID, "claude");
  expect(twin.said).toEqual(["user: One", "assistant: 1", "user: Two", "assistant: 2"]);
  expect(twin.lost).toEqual({ undone_turn: 1 });
});

test.for(["in place", "in a child session"])(
  "a compression %s is one conversation, with its copies marked",
  (how, { home }) => {
    const store = storeIn(home);
    store.add(ID, asked("One"), said("1"), asked("Two"), said("2"), asked("Three"), said("3"));
    const before = read(home);
    const next = how === "in place" ? ID : "20260105_110000_123456";
    if (next === ID) store.db.exec("UPDATE messages SET active = 0, compacted = 1");
    else {
      store.db.exec("UPDATE sessions SET end_reason = 'compression'");
      store.session(next, { parent_session_id: ID });
    }
    store.add(next, asked("One"), said("1"), asked(`${SUMMARY}\n${END}\n\nThree`), said("3"), asked("Four"));
    const entries = read(home, {}, next);
    expect(entries.slice(0, 6)).toEqual(before);
    expect(entries.slice(6).map((entry) => `${entry.origin.replayed ? "again " : ""}${summary(entry)}`)).toEqual([
      `compaction: ${SUMMARY}`,
      "again user: One",
      "again assistant: 1",
      "again user: Three",
      "again assistant: 3",
      "user: Four",
    ]);
    expect(hermesFormat.list(home.env).map(({ id }) => id)).toEqual([ID]);
  },
);

test("a subagent is no session of its own, and is inlined when asked for", ({ home }) => {
  const store = storeIn(home);
  store.add(ID, asked("Count"), called("c", "delegate_task", { goal: "Count" }));
  store.session("sub", { parent_session_id: ID, model_config: JSON.stringify({ _delegate_from: ID }) });
  store.add("sub", asked("Count"), said("Counting by hand"));
  store.add(ID, gave("c", { results: [] }, "delegate_task"));
  expect(hermesFormat.list(home.env)).toHaveLength(1);
  expect(read(home).map(summary)).toEqual(["user: Count", "call: agent", 'result: {"results":[]}']);
  expect(summary(read(home, { subagents: "inline" })[3])).toMatch(/^context: .*Counting by hand/s);
});

test("only a title that the user chose is a name, and only a live process holds a session", ({ home }) => {
  const store = storeIn(home);
  store.add(ID, asked("One"));
  const [address] = hermesFormat.list(home.env);
  store.db.exec("UPDATE sessions SET title = 'Mine', title_source = 'llm'");
  expect(hermesFormat.preview(address, home.env)).toEqual({
    cwd: CWD,
    firstPrompt: "One",
    headless: false,
    subagent: false,
  });
  store.db.exec("UPDATE sessions SET title_source = 'user'");
  expect([...hermesFormat.names(home.env)]).toEqual([[ID, "Mine"]]);
  const lease = (pid) =>
    home.save(JSON.stringify({ entries: [{ session_id: ID, pid }] }), ".hermes/runtime/active_sessions.json");
  lease(2 ** 30);
  expect(hermesFormat.holder(address, home.env)).toBeUndefined();
  lease(process.pid);
  expect(hermesFormat.holder(address, home.env)).toEqual({ pid: process.pid });
});

test("a damaged store gets a clear error when a session of it is named, and hinders nothing else", async ({ home }) => {
  home.save("not a database, but long enough to be taken for one".repeat(10), ".hermes/state.db");
  await expect(home.translate(ID, "claude")).rejects.toMatchObject({
    code: "invalid_session",
    message: expect.stringContaining("state.db"),
  });
  await expect(home.translate("other", "claude")).rejects.toMatchObject({ code: "not_found" });
  expect(hermesFormat.list(home.env)).toEqual([]);
});

test("a session goes to Hermes through its import command, results included, and only new turns come back", async ({
  home,
}) => {
  const env = install(home);
  const rows = chain(
    user("List $(it)"),
    assistant([use("c1", "Bash", { command: "ls" })]),
    user([result("c1", "a.txt")]),
    assistant([{ type: "text", text: "One file." }]),
  );
  const source = home.save(rows, ".claude/projects/-work-app/0198c0de-0000-4000-8000-000000000001.jsonl");
  const twin = await translateSession({ source, to: "hermes", env });
  expect(twin.resumeCommand).toBe(`cd ${CWD} && hermes --resume ${twin.sessionId}`);
  expect(twin.losses).toEqual([{ kind: "tool_as_text", count: 1 }]);
  expect(read(home, {}, twin.sessionId).map(summary)).toEqual([
    "user: List $(it)",
    "context: [Call] shell: ls",
    "context: [Result] a.txt",
    "assistant: One file.",
  ]);
  expect((await translateSession({ source, to: "hermes", env })).status).toBe("unchanged");

  storeIn(home).add(twin.sessionId, asked("More"), said("Done."));
  expect((await translateSession({ source: twin.sessionId, to: "claude", env })).path).toBe(source);
  const text = readFileSync(source, "utf8");
  expect(conversation(parseLines(text))).toEqual([...conversation(rows), "user: More", "assistant: Done."]);
  expect(text).not.toContain("Imported from");
});

test("a Hermes that is missing, or that refuses with exit code 0, is reported", async ({ home }) => {
  const request = { source: home.save(chain(user("Hello"))), to: "hermes" };
  await expect(translateSession({ ...request, env: { ...home.env, PATH: home.path } })).rejects.toMatchObject({
    code: "provider_missing",
  });
  await expect(translateSession({ ...request, env: install(home, "echo 'Error: no room'") })).rejects.toMatchObject({
    code: "agent_failed",
    message: expect.stringContaining("Error: no room"),
  });
});
