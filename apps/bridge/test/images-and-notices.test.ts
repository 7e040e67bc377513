import { writeFileSync } from "node:fs";
import { fail, hang, say, turnOffRetries } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { serve } from "./http-client.ts";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
const hasImage = ({ history }) => history.some(({ type }) => type === "image");

test.for(["claude", "codex", "gemini"])(
  "%s's model gets an image, whatever the file is called",
  async (provider, { world }) => {
    const path = world.write("screenshot.txt", "");
    writeFileSync(path, PIXEL, "base64");
    world.models[provider].script([say("A dot.")]);
    expect(await world.json(["ask", provider, "--image", path, "What is this?"])).toMatchObject({ answer: "A dot." });
    expect(hasImage(world.models[provider].requests.at(-1))).toBe(true);
  },
);

test("a queued image survives a restart of the bridge, and a fallback", async ({ world }) => {
  turnOffRetries(world);
  const { claude, codex } = world.models;
  codex.script([hang()], [fail(429, { type: "usage_limit_reached" })]);
  claude.script([say("A dot.")]);
  const { start, json } = await serve(world);
  const { id } = await start({ provider: "codex", fallback: ["claude"] });
  await json(`/v1/agents/${id}/prompts`, { body: { text: "Wait." } });
  await expect.poll(() => codex.requests.length, { timeout: 60_000 }).toBe(1);
  await json(`/v1/agents/${id}/prompts`, { body: { text: "What is this?", images: [{ base64: PIXEL }] } });
  await world.json(["bridge", "stop"]);
  await world.json(["bridge", "start"]);
  await expect.poll(() => claude.requests.length, { timeout: 60_000 }).toBe(1);
  expect([codex.requests[1], claude.requests[0]].map(hasImage)).toEqual([true, true]);
});

test("what an agent says while it starts reaches ask, agent start and a task's warnings", async ({ world }) => {
  const flags = ["gemini", "--permissions", "workspace"];
  const { stdout, stderr } = await world.opal(["ask", ...flags, "--json", "Hello."]);
  const [notice] = JSON.parse(stdout).warnings;
  expect([notice, stderr]).toEqual([expect.stringContaining("sandbox"), `warning: ${notice}`]);
  expect((await world.opal(["agent", "start", ...flags])).stderr).toContain(notice);
  await world.json(["consent", "--permissions", "workspace"]);
  expect((await world.as("me", ["ask", ...flags, "Hello."])).warnings).toEqual([notice]);
});
