import { describe, expect, test } from "vitest";
import { advance, newTask } from "../src/tasks/lifecycle.ts";

const owner = { id: "owner-id", name: "ann" };
const tokens = (inputTokens) => ({ inputTokens, cachedInputTokens: 0, outputTokens: 0 });
const queued = newTask({
  id: "0000-1a2b3c4d",
  owner,
  provider: "first",
  model: "large",
  permissions: "ask",
  mission: "Mission 1",
  deadlineAt: "2030-01-01T00:00:00.000Z",
  cwd: "/project",
  worktree: false,
  fallback: [],
  depth: 1,
});

const events = {
  reported: { facts: { childId: "child-id" } },
  question_asked: { questionId: "new", texts: ["Which?"] },
  question_withdrawn: {},
  question_answered: { answers: ["This."] },
  stop_requested: { ending: "cancelled", result: "Stopped." },
  stopped: { warnings: ["Late."] },
  owner_notified: { noticeSeq: 7 },
  acknowledged: {},
  permission_changed: { title: "Write" },
  settled: { dropped: {} },
  continued: { mission: "Mission 2", permissions: "read-only", deadlineAt: "2030-01-02T00:00:00.000Z" },
};
const event = (type, fields = {}) => ({ type, ...events[type], ...fields });
const after = (...list) => list.reduce(advance, queued);
const ended = (ending) => after(event("reported"), event("stop_requested", { ending }), event("stopped"));

const whileActive = { question_asked: "awaiting_answer", question_withdrawn: "working", stop_requested: "stopping" };
/** Each row has a state, a task in that state, and the state after each event. Other events must be ignored. */
const table = [
  ["queued", queued, { ...whileActive, permission_changed: "queued", reported: "working" }],
  ["working", after(event("reported")), { ...whileActive, permission_changed: "working", reported: "working" }],
  [
    "awaiting_answer",
    after(event("reported"), event("question_asked", { questionId: "old" })),
    {
      ...whileActive,
      permission_changed: "awaiting_answer",
      reported: "awaiting_answer",
      question_answered: "working",
      owner_notified: "awaiting_answer",
    },
  ],
  ["stopping", after(event("stop_requested", { ending: "timed_out" })), { reported: "stopping", stopped: "timed_out" }],
  ...["completed", "failed", "cancelled", "timed_out"].map((state) => [
    state,
    ended(state),
    { owner_notified: state, acknowledged: state, settled: state, continued: "queued" },
  ]),
];

describe.each(table)("a task that is %s", (state, task, expected) => {
  test.each(Object.keys(events))("on %s", (type) => {
    const before = structuredClone(task);
    const next = advance(task, event(type));
    expect(task).toEqual({ ...before, state });
    expect(next === task ? "ignored" : next.state).toBe(expected[type] ?? "ignored");
  });
});

test.each([
  [
    "a task stays queued until it has a child",
    [event("reported", { facts: { base: "abc" } })],
    { state: "queued", base: "abc" },
  ],
  ["a report keeps the model", [event("reported")], { model: "large" }],
  [
    "a fallback drops the model",
    [event("reported", { facts: { provider: "second" } })],
    { provider: "second", model: undefined },
  ],
  [
    "a repeated question does not undo its answer",
    [event("question_asked"), event("question_answered"), event("question_asked")],
    { state: "working", question: undefined, answers: ["This."] },
  ],
  [
    "a new question drops the old answers",
    [event("question_asked"), event("question_answered"), event("question_asked", { questionId: "next" })],
    { question: ["Which?"], answers: undefined },
  ],
  [
    "the first ending wins, and closes the question",
    [
      event("question_asked"),
      event("stop_requested"),
      event("stop_requested", { ending: "completed", result: "Done." }),
      event("stopped"),
    ],
    { state: "cancelled", result: "Stopped.", question: undefined, warnings: ["Late."] },
  ],
  [
    "a new round clears the outcome and adds to the usage",
    [
      event("reported", { usage: tokens(5) }),
      event("stop_requested"),
      event("stopped"),
      event("owner_notified"),
      event("acknowledged"),
      event("continued"),
      event("reported", { facts: undefined, usage: tokens(2) }),
    ],
    {
      ...events.continued,
      state: "queued",
      round: 2,
      child: "task-1a2b3c4d.2",
      usage: tokens(7),
      earlierMissions: [{ text: "Mission 1", completed: false }],
      acknowledged: false,
      result: undefined,
      warnings: undefined,
      noticeSeq: undefined,
    },
  ],
])("%s", (_, list, expected) => {
  expect(after(...list)).toMatchObject(expected);
});

test("a task remembers its first mission and its seven latest", () => {
  const rounds = Array.from({ length: 10 }, (_, index) => [
    event("stop_requested"),
    event("stopped"),
    event("continued", { mission: `Mission ${index + 2}` }),
  ]);
  const remembered = after(...rounds.flat()).earlierMissions.map(({ text }) => text);
  expect(remembered).toEqual([1, 4, 5, 6, 7, 8, 9, 10].map((number) => `Mission ${number}`));
});

test("a warning about a task's start is kept to its end, once", () => {
  const warn = (...warnings) => event("reported", { facts: { warnings } });
  const task = after(warn("Dirty."), warn("Lost."), warn("Dirty."), event("stop_requested"), event("stopped"));
  expect(task.warnings).toEqual(["Dirty.", "Lost.", "Late."]);
});

test("a new round forgets the verdicts and the merge, and starts from the merged commit or a new base", () => {
  const facts = { base: "old", phase: "review", check: { passed: true }, review: { approved: true } };
  const merged = after(
    event("reported", { facts }),
    event("stop_requested", { cancelledBy: owner }),
    event("stopped", { endedAt: "2030-01-01T00:00:00.000Z" }),
    event("settled", { merged: { commit: "landed", branch: "main" } }),
  );
  const next = advance(merged, event("continued"));
  for (const field of ["check", "review", "merged", "dropped", "cancelledBy", "endedAt"])
    expect([field, Boolean(merged[field]), next[field]]).toEqual([field, true, undefined]);
  expect(next.base).toBe("landed");
  expect(advance(merged, event("continued", { newBase: "new" })).base).toBe("new");
});
