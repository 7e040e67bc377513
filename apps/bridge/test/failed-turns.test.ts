import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";

/** An ACP agent that prints its prompt's first line as it is, and answers with the second as the result. */
const RAW_AGENT = `
const send = (message) => JSON.stringify({ jsonrpc: "2.0", ...message }) + "\\n";
require("node:readline").createInterface(process.stdin).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  if (method === "initialize") process.stdout.write("A banner\\n" + send({ id, result: { protocolVersion: 1 } }));
  if (method === "session/new") process.stdout.write(send({ id, result: { sessionId: "s" } }));
  if (method !== "session/prompt") return;
  const [first, result] = params.prompt.at(-1).text.split("\\n");
  process.stdout.write(first + "\\n" + send({ id, result: JSON.parse(result) }));
});`;

const chunk = (content) =>
  JSON.stringify({ method: "session/update", params: { update: { sessionUpdate: "agent_message_chunk", content } } });
const HELLO = chunk({ type: "text", text: "Hello" });
const END = '{"stopReason":"end_turn"}';

function bridgeLog(world): string {
  const names = readdirSync(world.env.OPAL_HOME, { recursive: true }).filter((name) => /bridge.*\.log$/.test(name));
  return names.map((name) => readFileSync(join(world.env.OPAL_HOME, name), "utf8")).join("");
}

test("what the driver cannot handle fails the turn, is logged, and leaves the agent usable", async ({ world }) => {
  world.configure({ providers: { raw: { protocol: "acp", command: ["node", world.write("raw.cjs", RAW_AGENT)] } } });
  await world.json(["agent", "start", "raw", "--name", "a", "--no-join"]);
  const prompt = (line, result) => world.json(["agent", "prompt", "a", "--", `${line}\n${result}`]);
  const faults = [
    [chunk(null), END, "could not handle a message"],
    ['{"id":"p","method":"session/request_permission","params":{}}', END, "could not handle a message"],
    [HELLO.slice(0, -3), END, "no valid message"],
    [HELLO, "{}", "stop reason"],
    [HELLO, '{"stopReason":"error"}', "stop reason"],
  ];
  for (const [line, result, cause] of faults)
    expect((await prompt(line, result)).error, line).toMatchObject({ message: expect.stringContaining(cause) });
  expect(bridgeLog(world)).toMatch(/could not handle a message.*TypeError/s);
  expect((await prompt(HELLO, END)).answer).toBe("Hello");
});

test("a prompt that a hook of the user's keeps from Claude Code's model is no success", async ({ world }) => {
  const hooks = { UserPromptSubmit: [{ hooks: [{ type: "command", command: "echo Not on Fridays >&2; exit 2" }] }] };
  world.write(".claude/settings.json", JSON.stringify({ hooks }));
  expect((await world.json(["ask", "claude", "--", "Deploy."])).error?.message).toContain("Not on Fridays");
});

test("a turn in which Gemini's model gives nothing is no success", async ({ world }) => {
  world.models.gemini.fallback = [{ type: "say", text: "" }];
  expect((await world.json(["ask", "gemini", "--", "Well?"])).error?.code).toBe("agent_failed");
});

test.for(["claude", "codex", "gemini"])(
  "a session that %s never stored is begun anew, but an unknown one is refused",
  async (provider, { world }) => {
    const start = (name, ...flags) => world.json(["agent", "start", provider, "--name", name, "--no-join", ...flags]);
    const first = await start("first");
    process.kill(first.pid, "SIGKILL");
    await world.json(["agent", "close", "first"]);

    // This is how a task is continued.
    expect(await start("second", "--resume", first.sessionId)).toMatchObject({ state: "idle" });
    expect((await world.json(["agent", "prompt", "second", "--", "Hello"])).answer).toBe("OK");
    const { events } = await world.json(["agent", "events", "second"]);
    expect(events[0]).toMatchObject({ type: "agent/start", data: { resumed: false } });
    expect((await start("third", "--resume", crypto.randomUUID())).error.code).toBe("agent_failed");
  },
);

test("a prompt to an agent whose folder is gone names the folder, until that is back", async ({ world }) => {
  world.configure();
  const folder = join(world.project, "work");
  mkdirSync(folder);
  const { pid } = await world.json(["agent", "start", "scripted", "--name", "a", "--cwd", folder]);
  const prompt = () => world.json(["agent", "prompt", "a", "--", "say Here"]);
  const gone = { message: `The folder that a works in, ${folder}, no longer exists.` };
  rmSync(folder, { recursive: true });
  expect((await prompt()).error).toMatchObject(gone);
  await expect.poll(() => world.json(["agent", "status", "a"])).toMatchObject({ state: "stopped" });
  expect((await prompt()).error).toMatchObject(gone);
  mkdirSync(folder);
  expect((await prompt()).answer).toBe("Here");
  expect((await world.json(["agent", "status", "a"])).pid).not.toBe(pid);
});
