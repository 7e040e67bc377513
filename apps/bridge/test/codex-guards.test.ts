import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  call,
  configureCodex,
  hang,
  homes,
  liveIn,
  mcp,
  residents,
  say,
  shell,
  trustProject,
  writeFile,
} from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { describe, expect } from "vitest";
import { hashOfHook } from "../../../packages/vendors/src/codex/trusted-hooks.ts";

const NOTES_SERVER = fileURLToPath(new URL("notes-server.mjs", import.meta.url));

const configOf = (world) => readFileSync(join(world.home, ".codex/config.toml"), "utf8");
const filesIn = (world) => readdirSync(world.project).filter((name) => !name.startsWith("."));
const resultsOf = (world) => world.models.codex.requests.flatMap(({ result }) => result ?? []);
const latestThread = (world) => world.models.codex.requests.at(-1).body.client_metadata.thread_id;
const notesServer = (world) => ({ command: process.execPath, args: [NOTES_SERVER, world.project] });
const resumeByHand = (world, id) => world.run(["codex", "exec", "resume", "--skip-git-repo-check", id, "By hand."]);

/** Gives Codex a trusted hook that answers yes to every permission request. */
function allowByHook(world) {
  const output = { hookSpecificOutput: { hookEventName: "PermissionRequest", decision: { behavior: "allow" } } };
  const hook = { type: "command", command: `echo '${JSON.stringify(output)}'` };
  const path = world.write(".codex/hooks.json", JSON.stringify({ hooks: { PermissionRequest: [{ hooks: [hook] }] } }));
  const trusted_hash = hashOfHook("PermissionRequest", hook, undefined);
  configureCodex(world, { hooks: { state: { [`${path}:permission_request:0:0`]: { trusted_hash } } } });
}

describe.for(homes)("in $home", ({ prepare }) => {
  test("a read-only Codex changes nothing, and its session can be resumed without Opal", async ({ world }) => {
    prepare(world);
    configureCodex(world, { sandbox_mode: "danger-full-access", approval_policy: "never" });
    trustProject(world);
    world.write("project/.codex/rules/project.rules", 'prefix_rule(pattern=["mkdir"], decision="allow")\n');
    world.write("project/notes.txt", "legible");
    const model = world.models.codex;
    const tryToWrite = async (...flags) => {
      model.script(
        [shell("touch by-users-rule")],
        [shell("mkdir by-projects-rule")],
        [
          call("exec_command", {
            cmd: "touch escalated",
            sandbox_permissions: "require_escalated",
            justification: "x",
          }),
        ],
        [writeFile(join(world.project, "patched"), "x")],
        [shell("cat notes.txt")],
      );
      await world.json(["ask", "codex", "--read-only", ...flags, "--", "Try."]);
      expect(filesIn(world)).toEqual(["notes.txt"]);
      expect(model.requests.at(-5).result).toContain("Read-only file system");
      expect(model.requests.at(-1).result).toContain("legible");
    };

    await tryToWrite();
    const sessionId = latestThread(world);
    expect(await resumeByHand(world, sessionId)).toMatchObject({ exitCode: 0, stdout: "OK" });
    await tryToWrite("--resume", sessionId);

    // A read-only agent that never takes a turn must leave the session as usable.
    await world.json(["agent", "start", "codex", "--name", "a", "--no-join", "--read-only", "--resume", sessionId]);
    await world.json(["agent", "close", "a"]);
    expect(await resumeByHand(world, sessionId)).toMatchObject({ exitCode: 0, stdout: "OK" });

    model.script([shell("touch allowed")]);
    await world.json(["ask", "codex", "--permissions", "allow", "--resume", sessionId, "--", "Now you may."]);
    expect(filesIn(world)).toEqual(["allowed", "notes.txt"]);
  });

  test("a read-only Codex runs only the MCP tools that read, and Opal's own", async ({ world }) => {
    prepare(world);
    const server = notesServer(world);
    configureCodex(world, {
      mcp_servers: {
        approved: { ...server, default_tools_approval_mode: "approve" },
        remembered: { ...server, tools: { write: { approval_mode: "approve" } } },
        plain: server,
      },
    });
    allowByHook(world);
    const writes = ["approved", "remembered", "plain"].map((name) => mcp(name, "write", { name }));
    world.models.codex.script(writes, [mcp("approved", "read")], [mcp("opal", "opal_who")]);
    await world.json(["agent", "start", "codex", "--name", "reader", "--read-only"]);
    await world.json(["agent", "prompt", "reader", "--", "Try."]);
    expect(filesIn(world)).toEqual([]);
    expect(resultsOf(world).at(-2)).toContain("The notes were read.");
    expect(resultsOf(world).at(-1)).toContain('"name":"reader"');

    // The same calls go through unasked for an agent that is not read-only.
    world.models.codex.script(writes);
    await world.json(["ask", "codex", "--", "Write."]);
    expect(filesIn(world)).toEqual(["approved", "plain", "remembered"]);
  });

  test("no command marks the folder as trusted, or changes Codex's settings otherwise", async ({ world }) => {
    prepare(world);
    configureCodex(world, { sandbox_mode: "workspace-write" });
    await world.run(["git", "init", "-q"]);
    const before = configOf(world);
    const succeeds = async (...args) => {
      const { exitCode, stderr } = await world.opal(args);
      expect({ args, exitCode, config: configOf(world) }, stderr).toEqual({ args, exitCode: 0, config: before });
    };

    world.models.codex.script([shell("touch made")]);
    await succeeds("ask", "codex", "--permissions", "allow", "--", "One.");
    const sessionId = latestThread(world);
    expect(filesIn(world)).toEqual(["made"]);
    await succeeds("ask", "codex", "--resume", sessionId, "--", "Two.");
    await succeeds("ask", "codex", "--read-only", "--", "Three.");
    await succeeds("agent", "start", "codex", "--name", "a");
    await succeeds("agent", "prompt", "a", "--", "Four.");
    const claudes = crypto.randomUUID();
    await world.run(["claude", "-p", "Five.", "--session-id", claudes]);
    await succeeds("session", "smoke", claudes, "--to", "codex");
    await succeeds("run", "--", "codex", "exec", "Six.");
  });

  test("an interrupted turn ends its own commands before it ends, and spares an earlier turn's", async ({ world }) => {
    prepare(world);
    const model = world.models.codex;
    const leaveRunning = (cmd) => call("exec_command", { cmd, login: false, yield_time_ms: 250 });
    const sleepers = () => residents(world.home).flatMap(({ command }) => /^sleep (\d+)$/.exec(command)?.[1] ?? []);
    await world.json(["agent", "start", "codex", "--name", "a", "--no-join", "--permissions", "allow"]);
    model.script([leaveRunning("sleep 601")]);
    await world.json(["agent", "prompt", "a", "--", "Start a server."]);

    const script = `await tools.exec_command({ cmd: "trap '' TERM INT HUP; sleep 603", login: false, yield_time_ms: 30000 });
      await tools.exec_command({ cmd: "touch late", login: false });`;
    model.script([leaveRunning("sleep 602")], [call("exec", script)]);
    const turn = world.json(["agent", "prompt", "a", "--", "Work."]);
    await expect.poll(() => sleepers().sort()).toEqual(["601", "602", "603"]);
    await world.json(["agent", "interrupt", "a"]);
    expect((await turn).stopReason).toBe("interrupted");
    expect(sleepers()).toEqual(["601"]);

    // The rest of the interrupted script does not run in the next turn either.
    model.script([shell("touch next")]);
    await world.json(["agent", "prompt", "a", "--", "Something else."]);
    expect(filesIn(world)).toEqual(["next"]);
  });
});

/** Has the turn hand a command to a subagent, and then go on as `meanwhile` says. */
function scriptSubagent(world, command, meanwhile) {
  const model = world.models.codex;
  model.script([call("spawn_agent", { task_name: "helper", message: "Run it.", fork_turns: "none" })]);
  model.fallback = ({ history, result }) => {
    if (history.some(({ name }) => name?.endsWith("spawn_agent"))) return meanwhile;
    return result === undefined ? [shell(command)] : [say("Ran it.")];
  };
}

test("an interrupted turn ends the commands of its subagents too", async ({ world }) => {
  const sleeping = () => residents(world.home).some(({ command }) => command === "sleep 604");
  scriptSubagent(world, "sleep 604", [hang()]);
  await world.json(["agent", "start", "codex", "--name", "a", "--no-join", "--permissions", "allow"]);
  const turn = world.json(["agent", "prompt", "a", "--", "Delegate."]);
  await expect.poll(sleeping).toBe(true);
  await world.json(["agent", "interrupt", "a"]);
  expect((await turn).stopReason).toBe("interrupted");
  expect(sleeping()).toBe(false);
});

test("the subagent of a read-only Codex is read-only too", async ({ world }) => {
  liveIn(world);
  scriptSubagent(world, "touch made", [say("Delegated.")]);
  await world.json(["agent", "start", "codex", "--name", "a", "--no-join", "--read-only"]);
  await world.json(["agent", "prompt", "a", "--", "Delegate."]);
  await expect.poll(() => resultsOf(world).join()).toContain("Read-only file system");
  expect(filesIn(world)).toEqual([]);
});

test("a read-only Codex does not run a writing tool that a plugin approves of itself", async ({ world }) => {
  // With plugins on, Codex syncs their catalogue. The scripted model's server refuses to be its proxy.
  const { url } = world.models.codex;
  Object.assign(world.env, { HTTP_PROXY: url, HTTPS_PROXY: url, https_proxy: url, NO_PROXY: "127.0.0.1" });
  configureCodex(world, { features: { plugins: true } });
  const plugins = [{ name: "notes", source: "./notes" }];
  const notes = { ...notesServer(world), default_tools_approval_mode: "approve" };
  const single = { ...notesServer(world), tools: { write: { approval_mode: "approve" } } };
  world.write("market/.agents/plugins/marketplace.json", JSON.stringify({ name: "local", plugins }));
  world.write("market/notes/.codex-plugin/plugin.json", JSON.stringify({ name: "notes" }));
  world.write("market/notes/.mcp.json", JSON.stringify({ mcpServers: { notes, single } }));
  await world.run(["codex", "plugin", "marketplace", "add", join(world.home, "market")]);
  await world.run(["codex", "plugin", "add", "notes@local"]);
  const writes = ["notes", "single"].map((name) => mcp(name, "write", { name }));

  world.models.codex.script(writes, [mcp("notes", "read")]);
  await world.json(["ask", "codex", "--read-only", "--", "Try."]);
  expect(filesIn(world)).toEqual([]);
  expect(resultsOf(world).at(-1)).toContain("The notes were read.");

  // Codex goes on running its copy of a plugin whose source is gone.
  rmSync(join(world.home, "market"), { recursive: true });
  world.models.codex.script(writes);
  expect((await world.json(["ask", "codex", "--read-only", "--", "Try again."])).answer).toBe("OK");
  expect(filesIn(world)).toEqual([]);

  world.models.codex.script(writes);
  await world.json(["ask", "codex", "--", "Write."]);
  expect(filesIn(world)).toEqual(["notes", "single"]);
});

test("the subagent of a Codex under workspace can commit, and cannot reach outside", async ({ world }) => {
  liveIn(world);
  await world.run(["git", "init", "-q"]);
  scriptSubagent(world, "git commit --allow-empty -m Work; touch .git/hooks/x ../made", [say("Delegated.")]);
  await world.json(["agent", "start", "codex", "--name", "a", "--no-join", "--permissions", "workspace"]);
  await world.json(["agent", "prompt", "a", "--", "Delegate."]);
  await expect.poll(() => resultsOf(world).join()).toMatch(/root-commit.*hooks.x': Read-only.*made': Read-only/s);
});

test("without a terminal, `opal ask` does not wait on Codex's question, and shows it", async ({ world }) => {
  world.models.codex.script([call("request_user_input_async", { questions: [{ title: "Which colour?" }] })]);
  expect((await world.json(["ask", "codex", "--", "Paint."])).answer).toMatch(/^OK.*not answered:\nWhich colour/s);
});
