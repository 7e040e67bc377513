import { chmodSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { AgentHost, BrokerClient, newCredential } from "@opal/client";
import { programCommand } from "@opal/core";
import { homes, say, shell } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { gitIn } from "./conversations.ts";

const OPAL = programCommand("opal");

/** Joins an agent with this policy, and returns the options that run a command under it. */
async function agentWith(world, permissions) {
  const kind = permissions ? "resident" : "terminal";
  const host = new AgentHost(world.env, { credential: newCredential(), kind, provider: "shell", cwd: world.project });
  world.onClose(() => host.close());
  await host.attach();
  await host.report({ permissions });
  return { env: host.variables };
}

test.for(homes)(
  "in $home, a hook gets a review when a Claude Code that Opal does not know commits",
  async ({ prepare }, { world }) => {
    prepare(world);
    const git = gitIn(world);
    await git("init");
    world.write("project/parser.ts", "export const parse = JSON.parse;\n");
    await git("add", ".");
    const hook = `#!/bin/sh\ngit diff --cached | ${OPAL.join(" ")} ask codex --permissions allow "Review this."\n`;
    chmodSync(world.write("project/.git/hooks/pre-commit", hook), 0o755);
    const { claude, codex } = world.models;
    claude.script([shell("git -c user.name=t -c user.email=t@localhost commit -m Parse")], [say("Committed.")]);
    codex.script([shell("touch spoiled")], [say("It trusts its input.")]);
    await world.run(["claude", "-p", "Commit.", "--allowedTools", "Bash"]);

    expect(claude.requests.at(-1).result).toMatch(/It trusts its input.*under read-only instead of allow/s);
    expect(codex.requests[0].prompt).toMatch(/^Review this.*JSON.parse/s);
    expect([await git("log", "--format=%s"), existsSync(join(world.project, "spoiled"))]).toEqual(["Parse", false]);
    expect((await world.json(["who", "--all"])).agents).toEqual([]);
  },
);

test("under an agent, ask has the same output and errors, no more permissions, and wakes nobody", async ({ world }) => {
  world.configure();
  const me = await agentWith(world);
  const ask = (...args) => world.json(["ask", "scripted", ...args], me);
  const diff = "+ a line\n".repeat(20_000).trim();
  expect(await world.opal(["ask", "scripted", "Review"], { ...me, input: diff })).toMatchObject({
    stdout: `Review\n\n${diff}`,
    exitCode: 0,
  });
  const schema = world.write("schema.json", '{"type": "array"}');
  const flags = ["--json", "--permissions", "allow", "--fail-on-denial", "--schema", schema];
  const { stdout, exitCode } = await world.opal(["ask", "scripted", ...flags, "write a.txt x\nsay [1]"], me);
  const { sessionId, ...result } = JSON.parse(stdout);
  expect([exitCode, existsSync(join(world.project, "a.txt"))]).toEqual([1, false]);
  expect(result).toMatchObject({ stopReason: "completed", provider: "scripted", value: [1], denied: [{}] });
  expect(result.warnings).toEqual([expect.stringContaining("under ask instead of allow")]);

  expect(await ask("--resume", sessionId, "say Again.")).toMatchObject({ sessionId, answer: "Again." });
  const failures = [["--resume", "other", "hi"], ["--env", "A=b", "hi"], ["exit"], ["--timeout", "1", "hang"]];
  const codes = await Promise.all(failures.map(async (args) => (await ask(...args)).error.code));
  expect(codes).toEqual(["forbidden", "unsupported", "agent_failed", "timeout"]);
  expect((await world.json(["inbox"], me)).messages).toEqual([]);
});

test("the task of ask outlives a kill of the broker, and is cancelled when the command is killed", async ({
  world,
}) => {
  world.configure();
  const me = await agentWith(world);
  const asking = world.opal(["ask", "scripted", "hang"], me);
  const human = new BrokerClient({ env: world.env });
  world.onClose(() => human.close());
  const states = async () => (await human.call("taskList", {})).tasks.map(({ state }) => state);
  await expect.poll(states).toEqual(["working"]);
  process.kill((await world.json(["broker", "status"])).pid, "SIGKILL");
  await expect.poll(states).toEqual(["working"]);
  asking.kill("SIGKILL");
  await expect.poll(states, { timeout: 60_000 }).toEqual(["cancelled"]);
  expect((await world.json(["agent", "list"])).agents).toEqual([]);
});

test("consent to workspace raises only agents under ask, only in their project, and can be withdrawn", async ({
  world,
}) => {
  world.configure();
  const elsewhere = join(world.home, "elsewhere");
  mkdirSync(elsewhere);
  const [terminal, readOnly, inWorkspace] = await Promise.all(
    [undefined, "read-only", "workspace"].map((policy) => agentWith(world, policy)),
  );
  const delegate = ["delegate", "--json", "--to", "scripted", "say Done."];
  const given = async (options, before = []) =>
    JSON.parse((await world.opal([...before, ...delegate], options)).stdout).permissions;
  const consent = (flags, options) => world.json(["consent", "--permissions", "workspace", ...flags], options);
  expect((await consent([], terminal)).error.code).toBe("forbidden");
  expect(await world.json(["consent"])).toMatchObject({ history: true, permissions: "ask" });
  expect([await given(terminal), await given(inWorkspace)]).toEqual(["ask", "workspace"]);
  await world.json(["consent", "--undo"]);

  expect(await consent([])).toMatchObject({ history: false, permissions: "workspace" });
  const task = await world.json(
    ["task", "wait", JSON.parse((await world.opal(delegate, terminal)).stdout).id],
    terminal,
  );
  expect(task).toMatchObject({ state: "completed", permissions: "workspace" });
  expect(await given({ ...terminal, cwd: elsewhere })).toBe("ask");
  expect([await given(readOnly), await given(readOnly, ["run", "--", ...OPAL])]).toEqual(["read-only", "read-only"]);
  const withFallback = ["delegate", "--to", "scripted", "--fallback", "scripted", "say Done."];
  expect((await world.json(withFallback, terminal)).error.code).toBe("consent_required");

  await consent(["--undo"]);
  expect((await world.json(["task", "continue", task.id, "say More."], terminal)).permissions).toBe("ask");
});
