import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fail, mcp, say, shell, trustProject, turnOffRetries, writeFile } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { resultsIn, startAgent } from "./conversations.ts";

const eventsOf = async (world, name) => (await world.json(["agent", "events", name])).events;
const turnsIn = ({ history }) => history.flatMap(({ text = "" }) => /^(Turn|Answer) \d/m.exec(text)?.[0] ?? []);

test("a switch keeps identity, mail and log, and a switch back adds only the new turns", async ({ world }) => {
  const prompt = await startAgent(world, "claude", "a");
  const before = await world.json(["agent", "status", "a"]);
  world.models.claude.script([say("Answer 1")], [say("Answer 3")]);
  world.models.codex.script([say("Answer 2")]);
  await prompt("Turn 1");
  expect((await world.json(["agent", "switch", "a", "--to", "nobody"])).error.message).toContain("nobody");
  expect(await world.json(["agent", "switch", "a", "--to", "codex"])).toMatchObject({
    id: before.id,
    provider: "codex",
  });
  await prompt("Turn 2");
  expect((await world.json(["who"])).agents).toContainEqual(expect.objectContaining({ name: "a", provider: "codex" }));
  expect((await world.json(["agent", "switch", "a", "--to", "claude"])).sessionId).toBe(before.sessionId);

  expect((await world.json(["send", "--to", "a", "--reply", "--", "Well?"])).answer).toBe("Answer 3");
  expect(turnsIn(world.models.claude.requests.at(-1))).toEqual(["Turn 1", "Answer 1", "Turn 2", "Answer 2"]);
  const events = await eventsOf(world, "a");
  expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
  expect(events.filter(({ type }) => type === "agent/switch")).toHaveLength(2);
});

const LIMITS = {
  claude: fail(429, { type: "rate_limit_error", message: "You have reached your usage limit." }),
  codex: fail(429, { type: "usage_limit_reached", plan_type: "plus" }),
  gemini: fail(429, { status: "RESOURCE_EXHAUSTED" }),
};

test.for([
  ["claude", "codex"],
  ["codex", "claude"],
  ["gemini", "codex"],
])(
  "%s meets its limit after an edit, %s finishes the turn, and the asker gets one answer",
  async ([from, to], { world }) => {
    turnOffRetries(world);
    world.configure({ bridge: { fallback_silence_seconds: 6 } });
    const path = join(world.project, "note.txt");
    await startAgent(world, from, "a", "--fallback", to);
    world.models[from].script([writeFile(path, "first half\n")]);
    world.models[from].fallback = [LIMITS[from]];
    world.models[to].script([shell("cat note.txt")], [say("Finished.")]);

    expect((await world.json(["send", "--to", "a", "--reply", "--", "Write the note."])).answer).toBe("Finished.");
    const [first, second] = world.models[to].requests;
    expect(JSON.stringify(first.history.filter(({ type }) => type === "call"))).toContain("first half");
    expect(resultsIn(second)).toContain("first half");
    expect(readFileSync(path, "utf8")).toBe("first half\n");
    const story = (await eventsOf(world, "a")).filter(({ type }) => /^turn\/(?!retry)|switch/.test(type));
    expect(story).toMatchObject([{ type: "turn/start" }, { data: { from, to } }, { type: "turn/end" }]);
    expect((await world.json(["inbox"])).messages).toEqual([]);
  },
);

test("a failure that is no limit is not a reason to switch", async ({ world }) => {
  const prompt = await startAgent(world, "codex", "a", "--fallback", "claude");
  world.models.codex.script([fail(400)]);
  expect((await prompt("Go.")).error.code).toBe("agent_failed");
  expect(world.models.claude.requests).toEqual([]);
});

test("resuming in another vendor takes a terminal agent's name and mail along", async ({ world }) => {
  trustProject(world, ["gemini"]);
  await world.opal(["setup", "--yes"]);
  const session = crypto.randomUUID();
  world.models.claude.script([mcp("opal", "opal_who")], [say("Here.")]);
  await world.run(["claude", "-p", "Turn 1", "--session-id", session, "--allowedTools", "mcp__opal"]);
  const { name } = (await world.json(["who", "--all"])).agents.find(({ provider }) => provider === "claude");
  await world.json(["send", "--to", name, "--", "The walrus waits."]);

  world.models.gemini.script([mcp("opal", "opal_inbox")], [say("Read.")]);
  const { stderr } = await world.opal(["resume", session, "--in", "gemini", "--", "--yolo", "-p", "Turn 2"]);
  expect(stderr).toContain(`goes on as ${name}`);
  expect(JSON.stringify(world.models.gemini.requests.at(-1).history)).toContain("The walrus waits.");
});
