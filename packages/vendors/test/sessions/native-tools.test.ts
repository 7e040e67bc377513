import { expect } from "vitest";
import { assistant, chain, item, message, png, result, test, use, user } from "./fixtures.ts";

const patch = (...lines) => `*** Begin Patch\n${lines.join("\n")}\n*** End Patch\n`;
const exec = (cmd) => `exec_command ${JSON.stringify({ cmd })}`;
const bash = (command) => `Bash ${JSON.stringify({ command })}`;
const file_path = "/work/app/a.ts";

const fromClaude = async (home, name, input, content: unknown = "ok", toolUseResult = {}) =>
  (
    await home.toCodex(
      chain(user("go"), assistant([use("A", name, input)]), user([result("A", content)], { toolUseResult })),
    )
  ).said.slice(1);

async function fromCodex(home, name, input, output: unknown = "ok", fields = {}) {
  const call =
    typeof input === "string"
      ? { type: "custom_tool_call", input }
      : { type: "function_call", arguments: JSON.stringify(input) };
  const items = [
    { ...call, name, ...fields },
    { type: `${call.type}_output`, output },
  ];
  return (
    await home.toClaude([message("user", "go"), ...items.map((each) => item({ ...each, call_id: "c" }))])
  ).said.slice(1);
}

test.for([
  ["Read", { file_path: "/a b/$x" }, exec("cat -n '/a b/$x'")],
  ["Read", { file_path, offset: 10, limit: 5 }, exec(`nl -ba ${file_path} | sed -n '10,14p'`)],
  ["Glob", { pattern: "*.ts", path: "src" }, exec("rg --files -g '*.ts' src")],
  [
    "Grep",
    { pattern: "-a b", output_mode: "content", "-i": true, head_limit: 3 },
    exec("rg -n -i -e '-a b' | head -n 3"),
  ],
  ["Write", { file_path, content: "a\n\nb\n" }, `apply_patch ${patch("*** Add File: a.ts", "+a", "+", "+b")}`],
  [
    "MultiEdit",
    {
      file_path,
      edits: [
        { old_string: "a\nb", new_string: "a\nc" },
        { old_string: "x", new_string: "" },
      ],
    },
    `apply_patch ${patch("*** Update File: a.ts", "@@", " a", "-b", "+c", "@@", "-x")}`,
  ],
  ["WebSearch", { query: "q" }, 'web_search {"query":"q"}'],
  ["WebFetch", { url: "https://example.com", prompt: "p" }, 'web_fetch {"url":"https://example.com","question":"p"}'],
  ["mcp__db__run__all", { n: 1 }, 'mcp__db.run__all {"n":1}'],
  [
    "TodoWrite",
    { todos: [{ content: "t", status: "completed" }] },
    'update_plan {"plan":[{"step":"t","status":"completed"}]}',
  ],
  ["Agent", { description: "d", prompt: "p" }, 'spawn_agent {"task_name":"d","message":"p"}'],
  [
    "AskUserQuestion",
    { questions: [{ question: "Q?", header: "H", options: [{ label: "l", description: "d" }] }] },
    'request_user_input {"questions":[{"id":"question_1","header":"H","question":"Q?","options":[{"label":"l","description":"d"}]}]}',
  ],
  ["ExitPlanMode", { plan: "# Plan" }, 'ExitPlanMode {"plan":"# Plan"}'],
  ["Edit", { file_path }, `Edit {"file_path":"${file_path}"}`],
])("Claude Code's %s %j in Codex", async ([name, input, expected], { home }) => {
  expect(await fromClaude(home, name, input)).toEqual([expected, "result: ok"]);
});

test("an edit in mid-line, of every match, becomes hunks of whole lines if the model saw those", async ({ home }) => {
  const input = { file_path, old_string: "a", new_string: "$&b", replace_all: true };
  const toolUseResult = { originalFile: "f(a, a)\nother\n\tg(a)" };
  async function editAfterReading(lines: string) {
    const read = [assistant([use("R", "Read", { file_path })]), user([result("R", lines)])];
    const edit = [assistant([use("A", "Edit", input)]), user([result("A", "ok")], { toolUseResult })];
    return (await home.toCodex(chain(user("go"), ...read, ...edit))).said[3];
  }
  expect(await editAfterReading("1\tf(a, a)")).toBe(
    `apply_patch ${patch("*** Update File: a.ts", "@@", "-a", "+$&b")}`,
  );
  expect(await editAfterReading("1\tf(a, a)\n3\t\tg(a)")).toBe(
    `apply_patch ${patch("*** Update File: a.ts", "@@", "-f(a, a)", "+f($&b, $&b)", "@@", "-\tg(a)", "+\tg($&b)")}`,
  );
});

test("reading an image becomes viewing it", async ({ home }) => {
  const image = { type: "image", source: { type: "base64", media_type: "image/png", data: png() } };
  expect(await fromClaude(home, "Read", { file_path: "/a.png" }, [image])).toEqual([
    'view_image {"path":"/a.png"}',
    "result: <image>",
  ]);
});

test.for([
  ["cat 'a b.ts'", 'Read {"file_path":"/work/app/a b.ts"}'],
  ["head -n 5 a.ts", `Read {"file_path":"${file_path}","limit":5}`],
  ["tail -n +5 a.ts", `Read {"file_path":"${file_path}","offset":5}`],
  ["sed -n '3,7p' a.ts", `Read {"file_path":"${file_path}","offset":3,"limit":5}`],
  ["nl -ba a.ts | sed -n '3,7p'", `Read {"file_path":"${file_path}","offset":3,"limit":5}`],
  ["rg --files -g '*.ts' src", 'Glob {"pattern":"*.ts","path":"/work/app/src"}'],
])("%s is a read or a glob", async ([cmd, expected], { home }) => {
  expect((await fromCodex(home, "exec_command", { cmd }))[0]).toBe(expected);
});

test.for([
  "cat a b",
  "cat a | wc",
  "cat a > b",
  "cat a; rm b",
  "cat a\nrm b",
  "cat *.ts",
  'cat "$F"',
  "cat ~/a",
  "cat `f`",
  "cat -",
  "cat <<E\na\nE",
  "tail -n 5 a",
  "sed -n '7,3p' a",
  "rg --files | head",
  "rg x",
])("%j stays a command", async (cmd, { home }) => {
  expect((await fromCodex(home, "exec_command", { cmd }))[0]).toBe(bash(cmd));
});

test("an argv keeps its quoting, its folder and its failure", async ({ home }) => {
  const output = JSON.stringify({ output: "no match", metadata: { exit_code: 2 } });
  expect(await fromCodex(home, "shell", { command: ["grep", "a b"], workdir: "sub" }, output)).toEqual([
    bash("cd /work/app/sub && grep 'a b'"),
    "error: Exit code 2\nno match",
  ]);
});

test("a command's output comes without Codex's preamble", async ({ home }) => {
  const output = "Chunk ID: 1\nWall time: 0.1 seconds\nProcess exited with code 0\nOutput:\nOutput:\nhi";
  expect(await fromCodex(home, "shell", { command: ["bash", "-lc", "x"] }, output)).toEqual([
    bash("x"),
    "result: Output:\nhi",
  ]);
});

test("a patch of several files becomes a call for each change, all of them answered", async ({ home }) => {
  const text = patch(
    "*** Add File: n",
    "+new",
    "*** Update File: a.ts",
    "*** Move to: b.ts",
    "@@ f",
    " keep",
    "+more",
    "@@",
    "+end",
    "*** Delete File: o",
  );
  const said = await fromCodex(home, "apply_patch", text);
  expect(said.slice(0, 5)).toEqual([
    'Write {"file_path":"/work/app/n","content":"new\\n"}',
    `Edit {"file_path":"${file_path}","old_string":"keep","new_string":"keep\\nmore"}`,
    bash(`printf '%s\\n' end >> ${file_path}`),
    bash(`mv ${file_path} /work/app/b.ts`),
    bash("rm /work/app/o"),
  ]);
  expect(said.slice(5)).toEqual([...Array(4).fill(expect.stringMatching(/^result: Done/)), "result: ok"]);
});

test("a patch sent through the shell is a patch, and a refused one an error", async ({ home }) => {
  const cmd = `apply_patch <<'EOF'\n${patch("*** Delete File: o")}EOF`;
  expect(await fromCodex(home, "exec_command", { cmd }, "patch rejected: no")).toEqual([
    bash("rm /work/app/o"),
    "error: patch rejected: no",
  ]);
});

test.for([
  ["echo", { a: 1 }, { namespace: "mcp__demo" }, 'mcp__demo__echo {"a":1}'],
  [
    "update_plan",
    { plan: [{ step: "s", status: "pending" }] },
    {},
    'TodoWrite {"todos":[{"content":"s","status":"pending","activeForm":"s"}]}',
  ],
  [
    "spawn_agent",
    { task_name: "t", message: "m" },
    { namespace: "collaboration" },
    'Agent {"description":"t","prompt":"m"}',
  ],
  ["write_stdin", { chars: "y" }, {}, 'write_stdin {"chars":"y"}'],
  ["apply_patch", "nonsense", {}, 'apply_patch {"input":"nonsense"}'],
])("Codex's %s %j in Claude Code", async ([name, input, fields, expected], { home }) => {
  expect(await fromCodex(home, name, input, "ok", fields)).toEqual([expected, "result: ok"]);
});

test("the user's answers stand under their questions", async ({ home }) => {
  const questions = [{ id: "db", header: "Store", question: "Which?", options: [{ label: "A", description: "a" }] }];
  expect(await fromCodex(home, "request_user_input", { questions }, '{"answers":{"db":{"answers":["A"]}}}')).toEqual([
    'AskUserQuestion {"questions":[{"question":"Which?","header":"Store","options":[{"label":"A","description":"a"}],"multiSelect":false}]}',
    "result: The user answered:\n\nWhich?\nA",
  ]);
});

test.for([
  ["request_user_input_async", { questions: [{ title: "Which?", options: ["a", "b"] }] }, "Which?\n- a\n- b"],
  ["send_message_to_user_async", { message: "Halfway." }, "Halfway."],
])("%s, which waits for no answer, is the model's own words", async ([name, input, text], { home }) => {
  expect(await fromCodex(home, name, input, '{"accepted":true}')).toEqual([`assistant: ${text}`]);
});

test("a web search, which has no result in Codex, gets one", async ({ home }) => {
  const { said } = await home.toClaude([
    message("user", "go"),
    item({ type: "web_search_call", action: { type: "search", query: "q" } }),
  ]);
  expect(said.slice(1)).toEqual(['WebSearch {"query":"q"}', expect.stringMatching(/^result: .*not recorded/)]);
});

test("calls that share an id get their results in order, and an interrupted one an error", async ({ home }) => {
  const calls = ["a", "b", "c"].map((command) => use("same", "Bash", { command }));
  const { said, lost } = await home.toCodex(
    chain(user("go"), assistant(calls), user([result("same", "1"), result("same", "2")]), user("stop")),
  );
  expect(said.slice(4)).toEqual([
    "result: 1",
    "result: 2",
    expect.stringMatching(/Exit code: 1.*interrupted/s),
    "user: stop",
  ]);
  expect(lost).toEqual({ call_id: 2, unanswered_call: 1 });
});
