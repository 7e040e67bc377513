import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TREE_VARIABLE } from "@opal/agent-client";
import { BrokerClient, gateFiles, runningDaemon } from "@opal/client";
import { programCommand } from "@opal/core";
import { processRef, untilEnded } from "@opal/platform";
import { say, shell, trustProject, writeFile } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";

const SETTINGS = { claude: ".claude/settings.json", codex: ".codex/hooks.json", gemini: ".gemini/settings.json" };
const HEADLESS = {
  claude: ["claude", "--allowedTools=Bash,Write", "-p"],
  codex: ["codex", "exec", "--skip-git-repo-check", "--sandbox", "workspace-write"],
  gemini: ["gemini", "--yolo", "-p"],
};
const read = (world, name) => readFileSync(join(world.home, name), "utf8");
const afterTool = ({ hooks }) => hooks.PostToolUse ?? hooks.AfterTool;

/** Returns variables under which every start of `opal hook` is noted, and a function that counts those starts. */
function countingStarts(world) {
  const log = world.write("starts", "");
  const note = `if (process.argv[2] === "hook") require("node:fs").appendFileSync(${JSON.stringify(log)}, "x");`;
  const env = { NODE_OPTIONS: `--require ${world.write("count.cjs", note)}` };
  return { env, starts: () => readFileSync(log, "utf8").length };
}

/** Rewrites the hooks after a tool call as Opal 0.1.0 wrote them, and puts a hook of the user's behind them. */
function writeReleasedHooks(world, providers) {
  for (const provider of providers) {
    const settings = JSON.parse(read(world, SETTINGS[provider]));
    const groups = afterTool(settings);
    groups.splice(0, 2, { hooks: groups[1].hooks }, { hooks: [{ type: "command", command: "true" }] });
    world.write(SETTINGS[provider], JSON.stringify(settings));
  }
}

test.for([
  ["claude", "setup"],
  ["codex", "setup"],
  ["gemini", "setup"],
  ["claude", "run"],
  ["codex", "run"],
])("%s, joined by `opal %s`, starts Node only for steering mail and edits", async ([provider, way], { world }) => {
  trustProject(world, ["gemini"]);
  if (way === "setup") await world.json(["setup", "--yes"]);
  const { env, starts } = countingStarts(world);
  const [model, path] = [world.models[provider], join(world.project, "new.txt")];
  const counts = [];
  const step = (part, steering?) => async () => {
    counts.push(starts());
    if (steering) await world.json(["send", "--to", provider, "--steer", "--", steering]);
    return [part];
  };
  const echo = shell("echo hello");
  model.script(
    step(echo),
    step(echo, "Turn left"),
    step(echo),
    step(writeFile(path, "x\n"), "Stop"),
    step(say("Done")),
  );
  const prefix = way === "run" ? [...programCommand("opal"), "run", "--name", provider, "--"] : [];
  expect((await world.run([...prefix, ...HEADLESS[provider], "Go"], { env })).stdout).toContain("Done");

  // The edit starts both hooks, because mail waits then too. It must still be in the journal only once.
  expect(counts.slice(1).map((count, at) => count - counts[at])).toEqual([0, 1, 0, 2]);
  expect(JSON.stringify(model.requests[2].body)).toContain("Turn left");
  const [{ name }] = (await world.json(["who", "--all"])).agents;
  expect((await world.json(["journal", name])).entries).toMatchObject([
    { type: "turn_started" },
    { type: "file_written", text: path },
    { type: "turn_ended" },
  ]);
});

/** Makes this process a Gemini CLI terminal in mid-turn, whose tool calls run the hook that setup has written. */
async function busyTerminal(world) {
  await world.json(["setup", "--yes"]);
  const client = new BrokerClient({ env: world.env, evidence: null });
  world.onClose(() => client.close());
  const report = (event, sessionId = "s", pid = process.pid) =>
    client.call("terminal", {
      provider: "gemini",
      sessionId,
      process: processRef(pid),
      cwd: world.project,
      env: {},
      event,
    });
  await report({ moment: "turn-start", text: "Go" });
  const { command } = afterTool(JSON.parse(read(world, SETTINGS.gemini)))[0].hooks[0];
  const counting = countingStarts(world);
  const payload = { hook_event_name: "AfterTool", session_id: "s", cwd: world.project, output: "x".repeat(300_000) };
  const printed = [];
  /** Runs the hook, and returns how many times it started Node. */
  async function toolCall({ shell = "sh", env = {} } = {}) {
    const before = counting.starts();
    const options = { input: JSON.stringify(payload), env: { ...counting.env, ...env } };
    const { exitCode, stdout, stderr } = await world.run([shell, "-c", command], options);
    expect([exitCode, stderr]).toEqual([0, ""]);
    printed.push(stdout);
    return counting.starts() - before;
  }
  const [{ name }] = (await world.json(["who"])).agents;
  const state = async () => (await world.json(["who"])).agents.find((agent) => agent.name === name).state;
  /** Sends as a new agent, because a plain command that this process starts would count as the terminal itself. */
  async function send(sender, ...words) {
    expect(await world.as(sender, ["send", "--to", name, ...words])).toMatchObject({ receipt: "in_flight" });
  }
  return { report, toolCall, send, state, printed };
}

test("a tool call after a permission request, or after the turn's seeming end, makes the terminal busy", async ({
  world,
}) => {
  const { report, toolCall, state } = await busyTerminal(world);
  const shells = ["sh", "bash", "zsh", "fish"].filter((name) => existsSync(`/bin/${name}`));
  for (const shell of shells) {
    await report({ moment: "permission", text: "rm" });
    expect([shell, await toolCall({ shell }), await toolCall({ shell })]).toEqual([shell, 1, 0]);
  }
  expect(await state()).toBe("busy");
  await report({ moment: "turn-end", outcome: "answer", text: "" });
  expect([await toolCall(), await toolCall(), await state()]).toEqual([1, 0, "busy"]);
});

test("other terminals, mail that cannot steer, and an idle terminal's subagents start no Node", async ({ world }) => {
  const { report, toolCall, send } = await busyTerminal(world);
  await report({ moment: "turn-start", text: "Go" }, "other", process.ppid);
  await report({ moment: "permission", text: "rm" }, "other", process.ppid);
  await send("ann", "--", "Later");
  await send("bob", "--steer", "--", "long ".repeat(2000));
  expect(await toolCall()).toBe(0);
  expect(await toolCall({ env: { OPAL_HOME: "" } })).toBe(0);

  await report({ moment: "turn-end", outcome: "answer", text: "" });
  const marker = gateFiles(world.env.OPAL_HOME).markerOf(process.pid);
  expect(existsSync(marker)).toBe(true);
  await report({ moment: "tool-end", files: [], subagent: true });
  expect(existsSync(marker)).toBe(false);
});

test("a subagent leaves steering mail for its parent, and the bridge's agents never start Node", async ({ world }) => {
  const { report, toolCall, send, printed } = await busyTerminal(world);
  await send("ann", "--steer", "--", "Now");
  await report({ moment: "tool-end", files: [], subagent: true });
  expect(await toolCall({ env: { [TREE_VARIABLE]: "tree" } })).toBe(0);
  expect([await toolCall(), await toolCall()]).toEqual([1, 0]);
  expect(printed).toEqual(["", expect.stringContaining("> Now"), ""]);
});

test("a broker that was killed or restarted hears of one tool call, wherever its home is", async ({ world }) => {
  const { toolCall } = await busyTerminal(world);
  const broker = runningDaemon("broker", world.env);
  process.kill(broker.pid, "SIGKILL");
  await untilEnded([broker], 30_000);
  const files = gateFiles(world.env.OPAL_HOME);
  writeFileSync(files.markerOf(process.ppid), "");
  // Until its parent has collected it, a killed process still counts as present.
  await expect.poll(toolCall, { timeout: 30_000 }).toBe(1);
  expect([await toolCall(), existsSync(files.markerOf(process.ppid))]).toEqual([0, false]);

  await world.json(["broker", "stop"]);
  const env = { OPAL_HOME: join(world.home, "Opal's other home") };
  renameSync(world.env.OPAL_HOME, env.OPAL_HOME);
  await world.json(["broker", "start"], { env });
  expect([await toolCall({ env }), await toolCall({ env })]).toEqual([1, 0]);
  await world.json(["broker", "stop"], { env });
});

test("the released hook only earns a warning, and setup replaces it where it stands", async ({ world }) => {
  const unprobed = { command: ["true"] };
  world.configure({ providers: { claude: unprobed, codex: unprobed, gemini: unprobed } });
  const finding = async () => (await world.json(["doctor"])).checks.find(({ name }) => name === "hooks").status;
  await world.json(["setup", "--yes"]);
  const groupsOf = (name) => afterTool(JSON.parse(read(world, name)));
  const present = Object.values(SETTINGS).map(groupsOf);
  writeReleasedHooks(world, ["claude", "gemini"]);
  expect(await finding()).toBe("warning");
  writeReleasedHooks(world, ["codex"]);

  await world.json(["setup", "--yes"]);
  const theirs = { hooks: [{ type: "command", command: "true" }] };
  expect(Object.values(SETTINGS).map(groupsOf)).toEqual(present.map(([gated, edits]) => [gated, theirs, edits]));
  expect(read(world, ".codex/config.toml")).toContain("post_tool_use:2:0");
  expect(await finding()).toBe("passed");

  await world.json(["setup", "--undo"]);
  for (const name of Object.values(SETTINGS)) expect(read(world, name)).not.toContain("opal-broker");
});
