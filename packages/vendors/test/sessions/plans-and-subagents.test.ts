import { expect } from "vitest";
import { assistant, chain, header, ID, item, line, message, result, row, test, use, user } from "./fixtures.ts";

const exchange = (id, name, input, content, fields = {}, toolUseResult = {}) => [
  assistant([use(id, name, input)]),
  user([result(id, content, fields)], { toolUseResult }),
];

test("tasks, changed one at a time, become the whole plan each time", async ({ home }) => {
  const { said } = await home.toCodex(
    chain(
      user("go"),
      ...exchange("1", "TaskCreate", { subject: "a", description: "why" }, "Task #7 created successfully: a"),
      ...exchange("2", "TaskCreate", { subject: "b" }, "Task #8 created successfully: b"),
      ...exchange("3", "TaskUpdate", { taskId: "8", status: "completed" }, "Refused", { is_error: true }),
      ...exchange("4", "TaskUpdate", { taskId: "7", status: "in_progress" }, "Updated"),
      ...exchange("5", "TaskUpdate", { taskId: "7", status: "deleted" }, "Updated"),
      ...exchange("6", "TaskUpdate", { taskId: "99", status: "completed" }, "Updated"),
    ),
  );
  const plans = said.filter((each) => each.startsWith("update_plan ")).map((each) => JSON.parse(each.slice(12)).plan);
  expect(plans.map((plan) => plan.map(({ step, status }) => `${step} ${status}`).join())).toEqual([
    "a pending",
    "a pending,b pending",
    "a pending,b completed",
    "a in_progress,b pending",
    "b pending",
  ]);
  expect(said[2]).toContain("why");
  expect(said.at(-2)).toMatch(/^TaskUpdate .*99/);
});

test("plan mode is told to the model, and to the user if it is still on", async ({ home }) => {
  const planning = [
    user("plan it", { permissionMode: "plan" }),
    { type: "attachment", attachment: { type: "plan_mode" } },
  ];
  const open = await home.toCodex(chain(...planning));
  expect(open.said).toEqual(["user: plan it", expect.stringMatching(/^context: Plan mode began/)]);
  expect(open.warnings).toContainEqual(expect.stringContaining("plan mode"));

  const mode = (mode) => line("turn_context", { collaboration_mode: { mode } });
  const over = await home.toClaude([mode("plan"), message("user", "a"), mode("default"), message("user", "b")]);
  expect(over.said.join()).toMatch(/^context: Plan mode began.*,user: a,context: Plan mode ended.*,user: b$/);
  expect(over.lost).toEqual({});
});

const child = chain(user("look"), ...exchange("k", "Bash", { command: "ls" }, "a.ts"), assistant("found")).map(
  (each) => ({
    ...each,
    uuid: `k${each.uuid}`,
    parentUuid: each.parentUuid && `k${each.parentUuid}`,
    isSidechain: true,
  }),
);
const TOLD =
  /^context: .*begins:\s+\[Prompt\] look\s+\[Call\] shell: ls\s+\[Result\] a.ts\s+\[Answer\] found\s+.* ends\.$/;

test.for([
  ["its folder", { "s/subagents/agent-k1.jsonl": child }, { agentId: "k1" }, []],
  ["a file beside it", { "agent-k1.jsonl": child }, { agentId: "k1" }, []],
  [
    "the file that names the call",
    { "s/subagents/agent-k1.jsonl": child, "s/subagents/agent-k1.meta.json": '{"toolUseId":"A"}' },
    {},
    [],
  ],
  ["the session's own file", {}, {}, child],
])("a Claude Code subagent is dropped, or inlined from %s", async ([, files, details, rows], { home }) => {
  for (const [name, content] of Object.entries(files)) home.save(content, name);
  const main = chain(user("go"), ...exchange("A", "Task", { prompt: "look" }, "found", {}, details), assistant("done"));
  const source = home.save([...main, ...rows], "s.jsonl");
  const start = ["user: go", 'spawn_agent {"message":"look"}', "result: found"];

  const dropped = await home.translate(source, "codex", { copy: true });
  expect(dropped).toMatchObject({ said: [...start, "assistant: done"], lost: { subagent_transcript: 1 } });
  const inlined = await home.translate(source, "codex", { copy: true, subagents: "inline" });
  expect(inlined).toMatchObject({ said: [...start, expect.stringMatching(TOLD), "assistant: done"], losses: [] });
});

const KID = ID.replace(/1$/, "2");
const called = (name, input, output) => [
  item({ type: "function_call", name, call_id: name, arguments: JSON.stringify(input) }),
  item({ type: "function_call_output", call_id: name, output }),
];

test.for([
  ["its id", { agent_id: KID }, {}],
  ["its task's name", { task_name: "/root/kid" }, { subagent_history_start_ordinal: 2 }],
])(
  "a Codex subagent is found by %s, and inlined without the history it inherited",
  async ([, answer, fields], { home }) => {
    const source = { subagent: { thread_spawn: { parent_thread_id: ID, agent_path: "/root/kid" } } };
    const own = [
      message("user", "look"),
      ...called("exec_command", { cmd: "ls" }, "a.ts"),
      message("assistant", "found"),
    ];
    home.save(
      [header({ id: KID, source, ...fields }), message("user", "go"), ...own].map((each, ordinal) => ({
        ...each,
        ordinal,
      })),
      `.codex/sessions/2025/03/04/rollout-2025-03-04T05-06-07-${KID}.jsonl`,
    );
    const parent = home.save([
      header(),
      message("user", "go"),
      ...called("spawn_agent", { message: "look" }, JSON.stringify(answer)),
    ]);
    const dropped = await home.translate(parent, "claude", { copy: true });
    expect([dropped.said.length, dropped.lost]).toEqual([3, { subagent_transcript: 1 }]);
    const { said } = await home.translate(parent, "claude", { copy: true, subagents: "inline" });
    expect(said.slice(3)).toEqual([expect.stringMatching(TOLD)]);
  },
);

test("a leaf chooses an abandoned branch, or a turn that was undone", async ({ home }) => {
  const branched = home.save([
    ...chain(user("one")),
    row("a", "r0", assistant("old")),
    row("b", "r0", assistant("new")),
  ]);
  expect((await home.translate(branched, "codex", { leaf: "a" })).said).toEqual(["user: one", "assistant: old"]);

  const turn = (turn_id) => [line("event_msg", { type: "task_started", turn_id }), message("user", turn_id)];
  const rollback = line("event_msg", { type: "thread_rolled_back", num_turns: 1 });
  const undone = home.save([header(), ...turn("a"), ...turn("b"), rollback, ...turn("c")]);
  expect((await home.translate(undone, "claude", { leaf: "b" })).said).toEqual(["user: a", "user: b"]);

  await expect(home.translate(branched, "codex", { leaf: "x" })).rejects.toMatchObject({ code: "not_found" });
  await expect(home.translate(undone, "claude", { leaf: "x" })).rejects.toMatchObject({ code: "not_found" });
});
