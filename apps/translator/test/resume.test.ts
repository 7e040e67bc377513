import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { say, shell, trustProject } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";

const HEADLESS = {
  claude: (id, text) => ["claude", "-p", text, "--resume", id],
  codex: (id, text) => ["codex", "exec", "resume", "--skip-git-repo-check", id, text],
  gemini: (id, text) => ["gemini", "--resume", id, "-p", text],
};

const heard = (model) =>
  model.requests
    .at(-1)
    .history.flatMap(({ type, text }) => (type !== "system" && /(Turn|Answer|result) \d/.exec(text)?.[0]) || []);

async function startInClaude(world) {
  const id = crypto.randomUUID();
  world.models.claude.script([shell("echo result $((0+1))")], [say("Answer 1")]);
  await world.run(["claude", "-p", "Turn 1", "--session-id", id, "--allowedTools", "Bash"]);
  return id;
}

test("Claude Code → Codex → Claude Code → Gemini → Codex: the last request holds every turn once, in order", async ({
  world,
}) => {
  trustProject(world, ["gemini"]);
  const ids = [await startInClaude(world)];
  const expected = ["Turn 1", "result 1", "Answer 1"];
  for (const agent of ["codex", "claude", "gemini", "codex"]) {
    const { sessionId } = await world.json(["session", "translate", ids.at(-1), "--to", agent]);
    const turn = ids.push(sessionId);
    world.models[agent].script([say(`Answer ${turn}`)]);
    await world.run(HEADLESS[agent](sessionId, `Turn ${turn}`));
    expect(heard(world.models[agent])).toEqual([...expected, `Turn ${turn}`]);
    expected.push(`Turn ${turn}`, `Answer ${turn}`);
  }
  expect([ids[2], ids[4]]).toEqual([ids[0], ids[1]]);
  expect((await world.json(["session", "list"])).sessions).toHaveLength(3);
});

test("resume starts the agent on the twin, in its folder, and catches the other side up afterwards", async ({
  world,
}) => {
  const original = await startInClaude(world);
  const { sessionId: twin } = await world.json(["session", "translate", original, "--to", "codex"]);
  world.models.codex.script([say("Answer 2")]);
  await world.run(HEADLESS.codex(twin, "Turn 2"));

  expect((await world.run(["codex", "migrate-rollouts", "--apply", "--thread", twin])).exitCode).toBe(0);
  world.models.claude.script([say("Answer 3")]);
  const { stdout, stderr } = await world.opal(["resume", twin, "--in", "claude", "--", "-p", "Turn 3"], {
    cwd: world.home,
  });
  expect([stdout, stderr]).toEqual([
    "Answer 3",
    expect.stringContaining(`The codex session ${twin} has the new turns too.`),
  ]);
  expect(stderr).toContain(`Updated the claude session ${original}`);
  expect(JSON.stringify(world.models.claude.requests.at(-1).body)).toContain(world.project);
  await world.run(HEADLESS.codex(twin, "Turn 4"));
  expect(heard(world.models.codex)).toEqual([
    "Turn 1",
    "result 1",
    "Answer 1",
    "Turn 2",
    "Answer 2",
    "Turn 3",
    "Answer 3",
    "Turn 4",
  ]);

  const unnamed = await world.opal(["resume", "--in", "claude", "--", "-p", "Turn 5"]);
  expect(unnamed.stderr).toContain(`The latest session here is codex's ${twin}`);
  expect(heard(world.models.claude).slice(-2)).toEqual(["Turn 4", "Turn 5"]);
});

test.for(["claude", "codex"])(
  "resume names the %s that has the session open, and goes on once it is quit",
  async (agent, { world }) => {
    const other = agent === "claude" ? "codex" : "claude";
    const { sessionId } = await world.json(["agent", "start", agent, "--name", "holder", "--no-join"]);
    await world.json(["agent", "prompt", "holder", "--", "Turn 1"]);
    const twin = await world.json(["session", "translate", sessionId, "--to", other]);
    await world.run(HEADLESS[other](twin.sessionId, "Turn 2"));
    const resume = (wait) => world.opal(["resume", twin.sessionId, "--in", agent, "--timeout", wait, "--", "--help"]);

    expect(await resume("0")).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/is open in process \d+.*\n.*--fork/),
    });
    const waiting = resume("60");
    let told = "";
    waiting.stderr.on("data", (text) => (told += text));
    await expect.poll(() => told).toContain("Waiting up to 60 s");
    await world.json(["agent", "close", "holder"]);
    expect(await waiting).toMatchObject({
      exitCode: 0,
      stderr: expect.stringContaining(`Updated the ${agent} session ${sessionId}`),
    });
  },
);

test("watch mirrors a session as it appears, and passes a rename on to Codex's own database", async ({ world }) => {
  const watching = world.opal(["session", "watch"]);
  let output = "";
  for (const stream of [watching.stdout, watching.stderr]) stream.on("data", (text) => (output += text));
  await expect.poll(() => output).toContain("Watching");
  await world.run(["codex", "exec", "--skip-git-repo-check", "Turn 1"]);
  await expect.poll(() => output).toMatch(/created +claude/);

  const projects = join(world.home, ".claude/projects");
  const twin = readdirSync(projects, { recursive: true }).find((name) => name.endsWith(".jsonl"));
  appendFileSync(join(projects, twin), `${JSON.stringify({ type: "custom-title", customTitle: "Renamed here" })}\n`);
  await expect.poll(() => output).toMatch(/updated +codex.*Renamed/);
  // Codex's own program writes this line; Opal does so only for a legacy thread.
  expect(readFileSync(join(world.home, ".codex/session_index.jsonl"), "utf8")).toContain("Renamed here");
  watching.kill("SIGINT");
  expect((await watching).exitCode).toBe(0);
});
