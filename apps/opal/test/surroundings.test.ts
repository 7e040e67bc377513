import { mkdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { connectBridge, runningDaemon } from "@opal/client";
import { programCommand } from "@opal/core";
import { untilEnded } from "@opal/platform";
import { call, mcp, residents, say, shell } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { filesHolding } from "../../bridge/test/leaks.ts";
import { gitIn } from "./conversations.ts";

const repeatResult = ({ result }) => [say(/<<.*>>/.exec(result)?.[0] ?? result)];
const LOOK = [[shell('echo "<<$DB in $PWD>>"')], repeatResult];
const withDb = (DB, more = {}) => ({ env: { DB, ...more } });

async function kill(world, name) {
  const daemon = runningDaemon(name, world.env);
  process.kill(daemon.pid, "SIGKILL");
  await untilEnded([daemon], 10_000);
}

test("each agent has its own caller's variables and account, also after a restart, and they are not kept", async ({
  world,
}) => {
  const model = world.models.claude;
  await world.json(["bridge", "start"], withDb("first", { ONLY_FIRST: "leaked" }));
  const account = join(world.home, "second-account");
  const caller = withDb("second", { CLAUDE_CONFIG_DIR: account, DEPLOY_TOKEN: "hunter2-hunter2" });
  const started = await world.json(["agent", "start", "claude", "--name", "b", "--permissions", "allow"], caller);
  expect(started.home.path).toBe(account);

  await kill(world, "bridge");
  model.script([shell('echo "<<$DB [$ONLY_FIRST] $DEPLOY_TOKEN>>"')], repeatResult);
  const { answer } = await world.json(["agent", "prompt", "b", "Look."], withDb("third"));
  expect(answer).toBe("<<second [] [DEPLOY_TOKEN]>>");
  expect(model.requests.at(-1).result).toContain("hunter2-hunter2");

  model.script(...LOOK);
  const asked = await world.json(["ask", "claude", "--permissions", "allow", "Look."], withDb("fourth"));
  expect(asked.answer).toBe(`<<fourth in ${world.project}>>`);

  expect(filesHolding(world.env.OPAL_HOME, "hunter2")).toEqual([
    join(world.env.OPAL_HOME, "run/surroundings/agents", started.id),
  ]);
  await world.json(["agent", "close", "b"]);
  expect(filesHolding(world.env.OPAL_HOME, "hunter2")).toEqual([]);
});

test("an application's agent has the bridge's environment, and an application cannot give it another", async ({
  world,
}) => {
  await world.json(["bridge", "start"], withDb("bridge"));
  const bridge = await connectBridge({ ...world.env, DB: "application" });
  const settings = { provider: "claude", cwd: world.project, name: "a", permissions: "allow" };
  await expect(bridge.call("startAgent", { ...settings, caller: { env: {} } })).rejects.toMatchObject({
    code: "forbidden",
  });
  await bridge.call("startAgent", settings);
  world.models.claude.script(...LOOK);
  expect((await world.json(["agent", "prompt", "a", "Look."])).answer).toContain("<<bridge in");
});

/** An ACP agent whose answer is its variable DB and its folder. It asks no permission, unlike a vendor's shell tool. */
function addReporter(world) {
  const program = world.write(
    "reporter.cjs",
    `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
      const { id, method } = JSON.parse(line);
      const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
      const content = { type: "text", text: "<<" + process.env.DB + " in " + process.cwd() + ">>" };
      const update = { sessionUpdate: "agent_message_chunk", content };
      if (method === "session/prompt") send({ method: "session/update", params: { sessionId: "s" + process.pid, update } });
      const agentCapabilities = { loadSession: true };
      send({ id, result: { protocolVersion: 1, agentCapabilities, sessionId: "s" + process.pid, stopReason: "end_turn" } });
    });`,
  );
  world.configure({ providers: { reporter: { protocol: "acp", command: [process.execPath, program] } } });
}

const delegation = mcp("opal", "opal_task", { action: "delegate", to: "reporter", mission: "Look." });

test("a task has the variables and the folder of the command that delegated it", async ({ world }) => {
  addReporter(world);
  await world.json(["bridge", "start"], withDb("first"));
  const folder = join(world.project, "packages/parser");
  mkdirSync(folder, { recursive: true });
  const script = 'cd packages/parser && DB=secret-of-the-task exec "$@"';
  const delegate = [...programCommand("opal"), "delegate", "--to", "reporter", "--json", "Look."];
  const { stdout } = await world.opal(["run", "--name", "me", "--", "sh", "-c", script, "sh", ...delegate]);
  const task = await world.as("me", ["task", "wait", JSON.parse(stdout).id]);
  expect(task.result).toBe(`<<secret-of-the-task in ${folder}>>`);
  await expect.poll(() => filesHolding(join(world.env.OPAL_HOME, "run"), "secret-of-the-task")).toEqual([]);
});

// Codex gives its MCP servers only a few variables, so the server's own environment would not do.
test.for(["a resident", "a terminal"])("a task of %s Codex has that Codex's variables", async (kind, { world }) => {
  addReporter(world);
  await gitIn(world)("init");
  await world.json(["bridge", "start"], withDb("first"));
  world.models.codex.script([delegation], repeatResult);
  if (kind === "a resident") {
    await world.json(["agent", "start", "codex", "--name", "owner"], withDb("owner"));
    await world.json(["agent", "prompt", "owner", "Delegate."]);
  } else {
    await world.json(["setup", "--yes"]);
    await world.run(["codex", "exec", "Delegate."], withDb("owner"));
  }
  expect(world.models.codex.requests.at(-1).result).toContain(`<<owner in ${world.project}>>`);
});

test.for(["a resident", "a terminal"])(
  "after %s Claude Code has entered a worktree, its task works there",
  async (kind, { world }) => {
    addReporter(world);
    await gitIn(world)("init");
    await gitIn(world)("commit", "--allow-empty", "--message", "Start");
    world.models.claude.script([call("EnterWorktree", { name: "feature" })], [delegation], repeatResult);
    if (kind === "a resident") {
      await world.json(["agent", "start", "claude", "--name", "owner", "--permissions", "allow"], withDb("owner"));
      await world.json(["agent", "prompt", "owner", "Delegate."]);
    } else {
      await world.json(["setup", "--yes"]);
      await world.run(["claude", "--print", "Delegate."], withDb("owner"));
    }
    const worktree = realpathSync(join(world.project, ".claude/worktrees/feature"));
    expect(world.models.claude.requests.at(-1).result).toContain(`<<owner in ${worktree}>>`);
  },
);

test("the user is told when a name belongs to another project's agent", async ({ world }) => {
  world.configure();
  await world.json(["agent", "start", "scripted", "--name", "builder"]);
  const cwd = join(world.write("other/README.md", ""), "..");
  const there = await world.opal(["agent", "prompt", "builder", "say hi"], { cwd });
  expect(there.stderr).toContain(`builder is another project's agent. It works in ${world.project}.`);
  expect((await world.opal(["agent", "prompt", "builder", "say hi"])).stderr).toBe("");
  const { error } = await world.json(["agent", "start", "scripted", "--name", "builder"], { cwd });
  expect(error).toMatchObject({ code: "name_taken", message: expect.stringContaining("another project") });
  expect(error.hint).not.toContain("close");
});

test.for(["alone", "with the bridge"])("a killed `opal ask` (%s) leaves no agent working", async (how, { world }) => {
  world.configure();
  const asking = world.opal(["ask", "scripted", "hang"]);
  const agents = async () => (await world.json(["agent", "list"])).agents;
  await expect.poll(agents).toMatchObject([{ state: "busy" }]);
  if (how === "with the bridge") {
    asking.kill("SIGSTOP");
    await kill(world, "bridge");
  }
  asking.kill("SIGKILL");
  await asking;
  await expect.poll(agents).toEqual([]);
  await expect.poll(() => residents(world.home).filter(({ command }) => command.includes("scripted"))).toEqual([]);
  expect(readFileSync(join(world.env.OPAL_HOME, "logs/bridge.log"), "utf8")).not.toContain("Error");
});
