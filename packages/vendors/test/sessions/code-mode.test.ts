import { expect } from "vitest";
import { item, line, message, png, test } from "./fixtures.ts";

const text = (text) => ({ type: "input_text", text });
const script = (input, call_id = "s") => item({ type: "custom_tool_call", name: "exec", call_id, input });
const printed = (status, parts, call_id = "s") =>
  item({
    type: "custom_tool_call_output",
    call_id,
    output: [
      text(`${status}\nWall time 0.1 seconds\nOutput:\n`),
      ...parts.map((each) => (each.type ? each : text(each))),
    ],
  });
const done = (...parts) => printed("Script completed", parts);
const ran = (output, fields: object = { exit_code: 0 }) =>
  JSON.stringify({ wall_time_seconds: 0.1, ...fields, output });
const event = (fields) =>
  line("event_msg", { type: "item_completed", item: { id: "exec-1", status: "completed", ...fields } });
const commandEvent = (command, aggregated_output) =>
  event({
    type: "CommandExecution",
    command: ["/bin/bash", "-lc", command],
    cwd: "file:///work/app",
    aggregated_output,
    exit_code: 0,
  });
const bash = (command) => `Bash ${JSON.stringify({ command })}`;
const said = async (home, ...lines) => (await home.toClaude([message("user", "go"), ...lines])).said.slice(1);

test("commands that leave no event are read from the script, each with its own result", async ({ home }) => {
  const source = `const dir = "sub"; const [a, b] = await Promise.all([
    tools.exec_command({ cmd: \`ls \${dir}\` }), tools.exec_command({ "cmd": "make" + " all", workdir: dir })]);
    text(a); text(b);`;
  expect(await said(home, script(source), done(ran("a.ts"), ran("no", { exit_code: 2 })))).toEqual([
    bash("ls sub"),
    "result: a.ts",
    bash("cd /work/app/sub && make all"),
    "error: Exit code 2\nno",
  ]);
});

test("output that cannot be told apart stays together, and says so", async ({ home }) => {
  const source = 'text((await tools.exec_command({cmd:"a"})).output + (await tools.exec_command({cmd:"b"})).output)';
  expect(await said(home, script(source), done("12"))).toEqual([
    bash("a"),
    expect.stringContaining("ran with the next call"),
    bash("b"),
    "result: 12",
  ]);
});

test("a plan, an image and an MCP call become native, under the server's true name", async ({ home }) => {
  const source = `await tools.update_plan({plan: [{step: "s", status: "pending"}]});
    image(await tools.view_image({path: "a.png"})); text(await tools.mcp__my_db__run({n: 1}));`;
  const result = { content: [{ type: "text", text: "1 row" }] };
  expect(
    await said(
      home,
      script(source),
      event({ type: "McpToolCall", server: "my-db", tool: "run", arguments: { n: 1 }, result }),
      done({ type: "input_image", image_url: `data:image/png;base64,${png()}` }, JSON.stringify(result)),
    ),
  ).toEqual([
    expect.stringMatching(/^TodoWrite .*"s"/),
    "result: Done.",
    'Read {"file_path":"/work/app/a.png"}',
    "result: <image>",
    'mcp__my-db__run {"n":1}',
    "result: 1 row",
  ]);
});

test("calls that a script computes come from its events, and the script keeps what only it printed", async ({
  home,
}) => {
  const source = 'for (const cmd of ["a", "b"]) text(await tools.exec_command({cmd})); edit("x", 1, 2); text(42)';
  const changes = { "/work/app/x": { type: "update", unified_diff: "@@ -1 +1 @@\n-1\n+2\n" } };
  expect(
    await said(
      home,
      script(source),
      commandEvent("a", "from a"),
      event({ type: "FileChange", changes, stdout: "Success" }),
      done(ran("from a"), "42"),
    ),
  ).toEqual([
    bash("a"),
    "result: from a",
    'Edit {"file_path":"/work/app/x","old_string":"1","new_string":"2"}',
    "result: Success",
    `exec ${JSON.stringify({ input: source })}`,
    "result: 42",
  ]);
});

test.for([
  ['if (Date.now() < 0) await tools.exec_command({cmd: "rm x"})', "completed"],
  ['const f = () => tools.exec_command({cmd: "rm x"})', "completed"],
  ['const input = {cmd: "rm x"}; input.cmd = "ls"; await tools.exec_command(input)', "completed"],
  ['exit(); await tools.exec_command({cmd: "rm x"})', "completed"],
  ['await tools.exec_command({cmd: "ls"}); boom(); await tools.exec_command({cmd: "rm x"})', "failed"],
  ['await tools.exec_command({cmd: "rm x"', "failed"],
])("no call is claimed that may not have run: %s", async ([source, status], { home }) => {
  expect(await said(home, script(source), printed(`Script ${status}`, ["out"]))).toEqual([
    `exec ${JSON.stringify({ input: source })}`,
    `${status === "failed" ? "error" : "result"}: out`,
  ]);
});

test("a script that outlasts its call is one command, and one that never ends an error", async ({ home }) => {
  const slow = [script('text(await tools.exec_command({cmd: "make"}))'), printed("Script running with cell ID 5", [])];
  const wait = item({ type: "function_call", name: "wait", call_id: "w", arguments: '{"cell_id":"5"}' });
  expect(await said(home, ...slow, wait, printed("Script completed", [ran("built")], "w"))).toEqual([
    bash("make"),
    "result: built",
  ]);
  expect(await said(home, ...slow, line("event_msg", { type: "turn_aborted" }))).toEqual([
    bash("make"),
    expect.stringMatching(/^error: .*had not finished/),
  ]);
});

test("output that a script did not print does not cross, and what it printed is not taken for that output", async ({
  home,
}) => {
  const source = `const run = await tools.exec_command({cmd: "env"});
    text(run.output.includes("DATABASE_URL=") ? "configured" : "missing");`;
  const lines = [script(source), commandEvent("env", "DATABASE_URL=secret\n"), done("configured")];
  const { said, lost } = await home.toClaude([message("user", "go"), ...lines]);
  expect(said.slice(1)).toEqual([
    bash("env"),
    expect.stringContaining("did not print all of its output"),
    `exec ${JSON.stringify({ input: source })}`,
    "result: configured",
  ]);
  expect(lost.unseen_output).toBe(1);
});

test("a command's result crosses as Codex cut it for the script", async ({ home }) => {
  const source = 'text(await tools.exec_command({cmd: "make"}))';
  expect(await said(home, script(source), commandEvent("make", "head secret tail"), done(ran("head … tail")))).toEqual([
    bash("make"),
    "result: head … tail",
  ]);
});

const mcpEvent = (fields) => event({ type: "McpToolCall", server: "db", tool: "run", arguments: {}, ...fields });

test.for([
  ["an MCP result", mcpEvent({ result: { content: [{ type: "text", text: "secret" }] } })],
  ["structured content", mcpEvent({ result: { content: [], structuredContent: { key: "secret" } } })],
  ["an MCP error", mcpEvent({ status: "failed", error: { message: "secret" } })],
  ["an image", mcpEvent({ result: { content: [{ type: "image", mimeType: "image/png", data: png() }] } })],
  ["a computed argument", mcpEvent({ arguments: { key: "secret" }, result: { content: [] } })],
  ["a computed command", commandEvent("run secret", "")],
  [
    "the lines around a computed patch",
    event({
      type: "FileChange",
      changes: { "/work/app/db": { type: "update", unified_diff: "@@ -1 +1 @@\n secret\n+run\n" } },
    }),
  ],
] as const)("%s that the model never saw does not cross", async ([, unseen], { home }) => {
  const source = "for (const key of load()) await tools.mcp__db__run({ key }); text(7)";
  const crossed = await said(home, script(source), unseen, done("7"));
  expect(crossed.join()).not.toMatch(/secret|<image>/);
  expect(crossed.at(-1)).toBe("result: 7");
});
