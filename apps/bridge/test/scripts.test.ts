import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { programCommand } from "@opal/core";
import { examplesIn, runExamples, say } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { serve } from "./http-client.ts";

const VERDICT = {
  type: "object",
  properties: { ok: { type: "boolean" } },
  required: ["ok"],
  additionalProperties: false,
};
const PNG = Buffer.from("89504e470d0a1a0a", "hex");
const LIBRARY = new URL("../../../dist/client.mjs", import.meta.url).href;

/** Prompts over HTTP. The function that it returns waits for the turn's last event. */
async function queue({ json }, agent, body) {
  const { turnId, cursor, error } = await json(`/v1/agents/${agent}/prompts`, { body });
  expect(error).toBeUndefined();
  return async (client = { json }) => {
    for (let next = cursor; ; ) {
      const { events, nextCursor } = await client.json(`/v1/agents/${agent}/events?cursor=${next}&waitMs=10000`);
      const last = events.find((event) => event.turnId === turnId && /^turn\/(end|error)$/.test(event.type));
      if (last) return last.data;
      next = nextCursor;
    }
  };
}

test("the page's examples work, and a mismatch is corrected within one turn", async ({ world, need }) => {
  need("jq");
  const { codex } = world.models;
  codex.script([say('{"ok": "yes"}')], [say('Sorry.\n```json\n{\n  "ok": true\n}\n```')], [say("Done.")]);
  const printed = await runExamples(world, "docs/scripts.md", { "git diff --cached": "echo a diff" });
  expect(printed).toBe("true\nDone.\n0");
  expect(codex.requests[0].prompt).toMatch(/a diff.*JSON Schema.*"required"/s);
  expect(codex.requests[1].prompt).toContain("/ok must be boolean");

  codex.script([say('{"ok": false}')]);
  const program = examplesIn("docs/scripts.md", "ts")[0]
    .replace("opal-agents/client", LIBRARY)
    .replace(/<\{.*\}>/, "");
  expect(await world.run([process.execPath, "--input-type=module", "--eval", program])).toMatchObject({
    stdout: "false []",
  });
});

test("with a schema, standard output has valid JSON or nothing", async ({ world }) => {
  world.configure();
  await world.json(["agent", "start", "scripted", "--name", "judge"]);
  const prompt = (text, schema = VERDICT) =>
    world.opal(["agent", "prompt", "judge", "--schema", world.write("schema.json", JSON.stringify(schema)), text]);
  expect(await prompt("say [12345678901234567890]", { type: "array" })).toMatchObject({
    stdout: "[12345678901234567890]",
    exitCode: 0,
  });
  expect(await prompt('say {"ok": true, "more": 1}', { ...VERDICT, $async: true })).toMatchObject({
    stdout: "",
    stderr: expect.stringMatching(/attempt 2 of 3.*"more".*attempt 3 of 3.*error: The answer does not match/s),
    exitCode: 1,
  });
  const { events } = await world.json(["agent", "events", "judge"]);
  expect(events.map(({ type }) => type).filter((type) => type.startsWith("turn/"))).toEqual(
    ["start", "end", "start", "retry", "retry", "error"].map((type) => `turn/${type}`),
  );
});

test("bad images and schemas are refused before a turn is queued, and images stay out of events", async ({ world }) => {
  const bridge = await serve(world);
  const { id } = await bridge.start();
  const image = (size) => ({ base64: Buffer.concat([PNG], size).toString("base64") });
  for (const [fields, code, message] of [
    [{ images: [{ base64: btoa("plain text") }] }, "invalid_input", /images.0 is not a PNG/],
    [{ images: [image(5 * 2 ** 20 + 1)] }, "too_large", /5 MiB/],
    [{ images: Array(21).fill(image(8)) }, "too_large", /20 images/],
    [{ schema: { type: "nonsense" } }, "invalid_input", /not a valid JSON Schema/],
    [{ timeoutSeconds: 0 }, "invalid_input", /timeoutSeconds/],
  ]) {
    const { error } = await bridge.json(`/v1/agents/${id}/prompts`, { body: { text: "Look.", ...fields } });
    expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
  }
  await (await queue(bridge, id, { text: "Look.", images: [image(99)] }))();
  const { events } = await bridge.json(`/v1/agents/${id}/events`);
  expect(events.filter(({ type }) => type === "turn/start").map(({ data }) => data)).toEqual([
    { origin: "prompt", text: "Look." },
  ]);
  const fake = world.write("fake.png", "plain text");
  expect((await world.json(["ask", "scripted", "--image", fake, "Look."])).error.message).toContain(`${fake} is not`);
});

test("a timeout follows the wall clock, covers the queue, and survives a restart with the schema", async ({
  world,
}) => {
  world.configure();
  const offset = world.write("offset", "0");
  const shim = `const { now } = Date; Date.now = () => now() + Number(require("fs").readFileSync("${offset}"));`;
  const env = { NODE_OPTIONS: `--require ${world.write("clock.cjs", shim)}` };
  await world.json(["bridge", "start"], { env });
  let bridge = await serve(world);
  const { id } = await bridge.start();
  await queue(bridge, id, { text: "hang" });
  const running = await queue(bridge, id, { text: "hang", timeoutSeconds: 7200 });
  const waiting = await queue(bridge, id, { text: "say late", timeoutSeconds: 600 });
  const checked = await queue(bridge, id, { text: "say not JSON", schema: VERDICT });
  await world.json(["bridge", "stop"]);
  await world.json(["bridge", "start"], { env });
  bridge = await serve(world);

  renameSync(world.write("next", "3600000"), offset);
  expect((await waiting(bridge)).error).toMatchObject({ code: "timeout", message: expect.stringContaining("600 s") });
  expect(await bridge.json(`/v1/agents/${id}`)).toMatchObject({ state: "busy", queued: 1 });
  renameSync(world.write("next", "9000000"), offset);
  expect((await running(bridge)).error.code).toBe("timeout");
  expect((await checked(bridge)).error.message).toContain("does not match the schema");
});

test("ask names denials, fails on one if told to, and gives a session that can be resumed", async ({ world }) => {
  world.configure();
  const first = await world.opal(["ask", "scripted", "--json", "write a.txt x\nsay Done."]);
  const { sessionId, ...result } = JSON.parse(first.stdout);
  expect([first.exitCode, result]).toMatchObject([0, { provider: "scripted", answer: "Done.", denied: [{}] }]);
  expect(result.denied[0]).toEqual({ tool: expect.any(String), input: expect.anything() });
  expect(await world.opal(["ask", "scripted", "--read-only", "--fail-on-denial", "write a.txt x"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/were denied.*a\.txt/s),
  });
  const late = await world.json(["ask", "scripted", "--resume", sessionId, "--timeout", "1", "hang"]);
  expect(late.error).toMatchObject({ code: "timeout", hint: expect.stringContaining(sessionId) });
  expect((await world.json(["agent", "list"])).agents).toEqual([]);
});

test("the library's ask() puts requests to its caller, and can be interrupted", async ({ world }) => {
  world.configure();
  await world.json(["bridge", "start"]);
  const { ask } = await import(LIBRARY);
  const question = { provider: "scripted", cwd: world.project, environment: world.env };
  const stop = new AbortController();
  const result = await ask({
    ...question,
    text: "write a.txt x\nwrite b.txt x\nsay waiting\nhang",
    onPermission: ({ title }) => title.includes("b.txt"),
    onEvent: ({ type }) => type === "answer/chunk" && stop.abort(),
    signal: stop.signal,
  });
  expect(result).toMatchObject({ stopReason: "interrupted", denied: [{}] });
  expect(["a.txt", "b.txt"].filter((name) => existsSync(join(world.project, name)))).toEqual(["b.txt"]);
  const broken = () => Promise.reject(new Error("No decision."));
  await expect(ask({ ...question, text: "write c.txt x", onPermission: broken })).rejects.toThrow("No decision.");
});

test("an open, empty pipe is announced, a slow one is read, and --timeout ends the wait", async ({ world }) => {
  world.configure();
  await world.run(["mkfifo", "pipe"]);
  const script = (text) => world.run(["sh", "-c", text, "sh", ...programCommand("opal")]);
  // The writer waits until Opal has said that it is waiting.
  const slow = script('{ head -n 1 pipe >&2; echo a diff; } | "$@" ask scripted Review 2>pipe');
  const endless = script('mkfifo open; "$@" ask scripted --timeout 1 Review 0<>open');
  expect(await slow).toMatchObject({ stdout: "Review\n\na diff", stderr: expect.stringContaining("Waiting for") });
  expect(await endless).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("input did not end") });
});
