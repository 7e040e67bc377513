import { existsSync } from "node:fs";
import { join } from "node:path";
import { call, fail, mcp, say, shell, trustProject } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { gitIn, resultsIn, startAgent } from "./conversations.ts";

const delegation = (order) => mcp("opal", "opal_task", { action: "delegate", ...order });

test.for([
  ["claude", "codex"],
  ["codex", "gemini"],
])("%s delegates to %s with its session, once the human has consented", async ([from, to], { world }) => {
  const order = delegation({ mission: "Check the number.", to, withSession: true, readOnly: true });
  const prompt = await startAgent(world, from, "parent");
  world.models[from].script([shell("echo number $((6*7))")], [order], [say("Refused.")]);
  await prompt("Find the number.");
  expect(world.models[from].requests.at(-1).result).toContain("opal consent");
  expect(world.models[to].requests).toEqual([]);

  await world.json(["consent"]);
  world.models[from].script([order], [say("Checked.")]);
  world.models[to].script([say("It is right.")]);
  await prompt("Try again.");
  const [first] = world.models[to].requests;
  expect(resultsIn(first)).toContain("number 42");
  expect(first.prompt).toContain("Check the number.");
  expect(world.models[from].requests.at(-1).result).toContain("It is right.");
  expect(JSON.stringify(world.models[from].requests.at(-1).history)).not.toContain("has delegated this task");
});

test("with nothing running, one call gets Claude Code a read-only review, and the child is closed", async ({
  world,
}) => {
  world.write("project/draft.txt", "uncommitted words");
  world.models.claude.script(
    [mcp("opal", "opal_send", { to: "codex", text: "Review?" })],
    [delegation({ mission: "Review my work.", readOnly: true })],
    [say("Thanks.")],
  );
  world.models.codex.script([shell("cat draft.txt; touch spoiled")], [say("Looks fine.")]);
  await world.opal(["run", "claude", "--", "-p", "Get a review.", "--allowedTools", "mcp__opal"]);

  const [, refusal, review] = world.models.claude.requests;
  expect(refusal.result).toContain("delegate");
  expect(review.result).toMatch(/"completed".*Looks fine/);
  expect(world.models.codex.requests.at(-1).result).toContain("uncommitted words");
  expect(existsSync(join(world.project, "spoiled"))).toBe(false);
  expect((await world.json(["agent", "list"])).agents).toEqual([]);
  const [task] = (await world.json(["task", "list"])).tasks;
  expect(task.usage.outputTokens).toBeGreaterThan(0);
});

test("a task is closed to other agents, is made once, and can be continued, cancelled or overdue", async ({
  world,
}) => {
  world.configure();
  const order = (mission, ...flags) => ["delegate", "--to", "scripted", ...flags, "--", mission];
  const ann = (...args) => world.as("ann", args);
  const { id } = await ann(...order("say one", "--id", "first"));
  expect((await ann(...order("say one", "--id", "first"))).id).toBe(id);
  expect(await ann("task", "wait", id)).toMatchObject({ state: "completed", result: "one", permissions: "ask" });
  expect((await ann("task", "list")).tasks).toHaveLength(1);
  expect((await ann("task", "ack", id)).acknowledged).toBe(true);

  await ann("task", "continue", id, "--", "hang");
  expect((await world.as("bob", ["task", "cancel", id])).error.code).toBe("forbidden");
  expect(await ann("task", "cancel", id)).toMatchObject({ state: "cancelled", round: 2, cancelledBy: { name: "ann" } });

  const late = await ann(...order("hang", "--deadline", "1"));
  expect((await ann("task", "wait", late.id)).state).toBe("timed_out");
  for (const flags of [
    ["--to", "codx"],
    ["--fallback", "gemini,codx"],
  ]) {
    expect((await ann("delegate", ...flags, "--", "hi")).error).toMatchObject({
      code: "not_found",
      message: expect.stringContaining("codx"),
      hint: expect.stringContaining("codex"),
    });
  }
});

test("nesting is bounded, permissions only shrink, and a cancel ends the descendants first", async ({ world }) => {
  world.configure();
  const below = (mission) => `call opal_task ${JSON.stringify({ action: "delegate", to: "scripted", mission })}`;
  const mission = below(below(`${below("say too deep")}\nhang`));
  const { id } = await world.as("ann", ["delegate", "--to", "scripted", "--read-only", "--", mission]);
  const tasks = async () => (await world.json(["task", "list"])).tasks;
  await expect.poll(tasks, { timeout: 30_000 }).toHaveLength(3);
  const deepest = (await tasks()).at(-1).child;
  await expect
    .poll(async () => JSON.stringify(await world.json(["agent", "events", deepest])))
    .toMatch(/nested 3 deep/);

  await world.as("ann", ["task", "cancel", id]);
  const ended = await tasks();
  expect(ended).toMatchObject(Array(3).fill({ state: "cancelled", permissions: "read-only" }));
  const closings = [];
  for (const { child } of ended) closings.push((await world.json(["agent", "events", child])).events.at(-1).time);
  expect(closings).toEqual(closings.toSorted().toReversed());
});

test("the child's question wakes its owner, and its permission request reaches the human", async ({ world }) => {
  const options = ["Red", "Blue"].map((label) => ({ label, description: label }));
  world.models.claude.script(
    [call("AskUserQuestion", { questions: [{ question: "Which?", header: "Colour", options, multiSelect: false }] })],
    [shell("touch painted")],
    [say("Painted.")],
  );
  world.configure();
  await world.json(["agent", "start", "scripted", "--name", "owner"]);
  const act = (input) => world.json(["agent", "prompt", "owner", "--", `call opal_task ${JSON.stringify(input)}`]);
  const heard = async () => JSON.stringify(await world.json(["agent", "events", "owner"]));
  await act({ action: "delegate", to: "claude", mission: "Paint.", waitMs: 0 });
  await expect.poll(heard, { timeout: 30_000 }).toMatch(/has a question.*Which\? \(Red \/ Blue\)/);
  const [{ id }] = (await world.json(["task", "list"])).tasks;
  await act({ action: "respond", taskId: id, answers: ["Blue"] });

  const { messages } = await world.json(["inbox", "--timeout", "30"]);
  expect(world.models.claude.requests.at(-1).result).toContain("Blue");
  await world.json(/^opal (agent approve \S+ \S+)/m.exec(messages[0].body)[1].split(" "));
  await expect.poll(heard).toMatch(/has ended: completed.*Painted/);
  expect(existsSync(join(world.project, "painted"))).toBe(true);
});

test("a handoff carries the session as it was, and its recipient's vendor goes on with it", async ({ world }) => {
  await world.json(["consent"]);
  const bob = await startAgent(world, "codex", "bob");
  const ann = await startAgent(world, "claude", "ann");
  const dossier = { objective: "Use the number", summary: "Found it." };
  world.models.claude.script([shell("echo number $((6*7))")], [say("Found.")]);
  await ann("Find the number.");
  world.models.claude.script([mcp("opal", "opal_handoff", { to: "bob", id: "h", dossier, withSession: true })]);
  await ann("Hand it over.");
  await ann("A later secret.");

  world.models.codex.script([mcp("opal", "opal_handoff", { action: "accept", messageId: "h" })]);
  await bob("Accept it.");
  const taken = () => world.models.codex.requests.find(({ prompt }) => prompt.includes("handed this conversation"));
  await expect.poll(taken, { timeout: 30_000 }).toBeDefined();
  expect(resultsIn(taken())).toContain("number 42");
  expect(JSON.stringify(taken().history)).not.toContain("later secret");
});

test.for(["claude", "gemini"])(
  "the human goes on in %s with a handoff's snapshot, not with its sender's session",
  async (agent, { world }) => {
    trustProject(world, ["gemini"]);
    const ann = await startAgent(world, "claude", "ann");
    const dossier = { objective: "Go on", summary: "Begun." };
    world.models.claude.script([mcp("opal", "opal_handoff", { to: "human", id: "h", dossier, withSession: true })]);
    await ann("An early word.");
    await ann("A later secret.");
    const { snapshot } = await world.json(["handoff", "accept", "h"]);
    expect(await world.opal(["resume", snapshot, "--in", agent, "--", "-p", "Mine now."])).toMatchObject({
      exitCode: 0,
      stderr: expect.stringContaining("Created"),
    });
    const seen = JSON.stringify(world.models[agent].requests.at(-1).history);
    expect(seen).toMatch(/An early word.*Mine now/);
    expect(seen).not.toContain("later secret");
  },
);

test("a task that fell back goes on without the old vendor's model, and only with consent", async ({ world }) => {
  const ann = (...args) => world.as("ann", args);
  await world.json(["consent"]);
  world.models.codex.fallback = [fail(429, { type: "usage_limit_reached" })];
  const { id } = await ann("delegate", "--to", "codex", "--model", "gpt-5.5", "--fallback", "claude", "--", "One.");
  expect(await ann("task", "wait", id)).toMatchObject({ state: "completed", provider: "claude" });
  await ann("task", "continue", id, "--", "Two.");
  await ann("task", "wait", id);
  const { body, history } = world.models.claude.requests.at(-1);
  expect(JSON.stringify(history)).toMatch(/One\..*Two\./);
  expect(body.model).toMatch(/^claude/);
  await world.json(["consent", "--undo"]);
  expect((await ann("task", "continue", id, "--", "Three.")).error.code).toBe("consent_required");
});

test("a worktree's result follows the child's own branch, and never moves one that the user has checked out", async ({
  world,
}) => {
  const git = gitIn(world);
  const owner = await startAgent(world, "claude", "owner");
  async function outcomeOf(step) {
    world.models.claude.script([step]);
    await owner("Go.");
    return JSON.parse(world.models.claude.requests.at(-1).result);
  }
  const order = delegation({ mission: "Branch off.", to: "gemini", worktree: true });
  await git("init");
  expect((await outcomeOf(order)).result).toContain("repository with a commit");

  await git("commit", "--allow-empty", "--message", "Start");
  world.models.gemini.script([shell("git checkout -b feature && touch made")]);
  const { id, changes } = await outcomeOf(order);
  expect(changes).toEqual({ branch: expect.stringMatching(/^opal\/task-/), files: ["made"] });
  expect(world.models.gemini.requests[0].prompt).toMatch(/Work only in .*worktrees/);

  await git("checkout", changes.branch);
  const refused = await outcomeOf(mcp("opal", "opal_task", { action: "continue", taskId: id, mission: "More." }));
  expect(refused).toMatchObject({ state: "failed", result: expect.stringContaining("is checked out") });
  expect(await git("status", "--porcelain")).toBe("");
});

test.for([
  ["agent close owner", "owner was closed"],
  ["stop", "opal stop"],
])("`opal %s` cancels a running task", async ([command, reason], { world }) => {
  world.configure();
  const owner = await startAgent(world, "scripted", "owner");
  await owner(`call opal_task ${JSON.stringify({ action: "delegate", to: "scripted", mission: "hang", waitMs: 0 })}`);
  const [{ id, child }] = (await world.json(["task", "list"])).tasks;
  await expect.poll(async () => (await world.json(["agent", "status", child])).state).toBe("busy");
  await world.json(command.split(" "));
  expect(await world.json(["task", "wait", id, "--timeout", "20"])).toMatchObject({
    state: "cancelled",
    result: expect.stringContaining(reason),
  });
});
