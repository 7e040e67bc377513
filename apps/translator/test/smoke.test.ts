import { readdirSync, readFileSync } from "node:fs";
import { processesWith } from "@opal/platform";
import { fail, hang, say, trustProject } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { saveSession } from "./saved-sessions.ts";

const sessionFiles = (world) =>
  readdirSync(world.home, { recursive: true })
    .filter((name) => /\/(projects|sessions|chats)\/.*\.jsonl?$/.test(name))
    .sort();

test.for(["codex", "claude", "gemini"])(
  "a check in the real %s leaves the session and its twin alone",
  async (to, { world }) => {
    trustProject(world, ["gemini"]);
    const { id } = saveSession(world, ["The word is plum", "Noted"]);
    const twin = await world.json(["session", "translate", id, "--to", "codex"]);
    const before = [sessionFiles(world), readFileSync(twin.path, "utf8")];
    world.models[to].script([say("plum")]);

    const result = await world.json(["session", "smoke", id, "--to", to, "--prompt", "--which $(word)?"]);
    expect(result).toMatchObject({ agent: to, answer: "plum", kept: false });
    expect(world.models[to].requests.at(-1).history).toContainEqual({ type: "assistant", text: "Noted" });
    expect(world.models[to].requests.at(-1).prompt).toContain("--which $(word)?");
    expect([sessionFiles(world), readFileSync(twin.path, "utf8")]).toEqual(before);
  },
);

test("a check that fails, hangs or is interrupted says so, and leaves no copy and no process", async ({ world }) => {
  const { id } = saveSession(world, ["Hello", "Hi"]);
  const before = sessionFiles(world);
  const { codex } = world.models;
  codex.script([fail(400, { message: "history refused" })], [hang()]);
  codex.fallback = [hang()];
  expect(await world.opal(["session", "smoke", id])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("history refused"),
  });

  const interrupted = world.opal(["session", "smoke", id]);
  await expect.poll(() => codex.requests).toHaveLength(2);
  interrupted.kill("SIGINT");
  expect((await interrupted).stderr).toContain("interrupted");
  expect((await world.json(["session", "smoke", id, "--timeout", "1"])).error.code).toBe("timeout");
  expect(processesWith("HOME", world.home)).toEqual([]);

  world.configure({ providers: { codex: { command: ["no-such-codex"] } } });
  expect((await world.json(["session", "smoke", id])).error.code).toBe("provider_missing");
  expect(sessionFiles(world)).toEqual(before);

  const kept = await world.json(["session", "smoke", id, "--to", "claude", "--keep"]);
  expect(readFileSync(kept.path, "utf8")).toContain("WORKS");
});
