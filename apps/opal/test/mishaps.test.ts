import { mkdirSync, rmdirSync } from "node:fs";
import { callBroker, connectBridge, daemonFiles, runningDaemon } from "@opal/client";
import { programCommand } from "@opal/core";
import { isRunning, signalProcess, untilEnded } from "@opal/platform";
import { residents } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";

/** Ends both daemons at once, as a power cut (SIGKILL) or a shutdown (SIGTERM) does. */
async function reboot(world, signal) {
  const daemons = ["bridge", "broker"].flatMap((name) => runningDaemon(name, world.env) ?? []);
  // Frozen first, so that neither sees the other go.
  for (const each of ["SIGSTOP", signal, "SIGCONT"]) for (const daemon of daemons) signalProcess(daemon, each);
  expect(await untilEnded(daemons, 30_000)).toBe(true);
}

const present = async (world) => (await world.json(["who"])).agents.map(({ name }) => name);

test("after a reboot the next command brings resident agents back, and mail reaches them", async ({ world }) => {
  world.configure();
  await world.json(["agent", "start", "scripted", "--name", "builder"]);
  await reboot(world, "SIGKILL");
  expect(await present(world)).toEqual(["builder"]);
  await reboot(world, "SIGTERM");
  expect((await world.json(["send", "--to", "builder", "--reply", "--", "say back"])).answer).toBe("back");

  process.kill(runningDaemon("bridge", world.env).pid, "SIGKILL");
  await expect.poll(() => runningDaemon("bridge", world.env)).toBeUndefined();
  expect(await present(world)).toEqual(["builder"]);
});

test("after a reboot a task that was at work comes to an end", async ({ world }) => {
  world.configure();
  const { id } = await world.as("ann", ["delegate", "--to", "scripted", "--", "hang"]);
  const status = () => callBroker("taskStatus", { taskId: id }, { env: world.env });
  await expect.poll(async () => (await status()).state).toBe("working");
  await reboot(world, "SIGKILL");
  await status();
  expect(runningDaemon("bridge", world.env)).toBeDefined();
  // Only a bridge that has taken the task up again can close its child, and so end it.
  await world.as("ann", ["task", "cancel", id]);
  await expect.poll(async () => (await status()).state).toMatch(/^(cancelled|completed)$/);
});

test.for(["stop", "bridge stop"])("`opal %s` stays a stop, also after a reboot", async (command, { world }) => {
  const stop = command.split(" ");
  world.configure();
  await world.json(["agent", "start", "scripted", "--name", "builder"]);
  await world.json(stop);
  expect(await present(world)).toEqual([]);

  await world.json(["bridge", "start"]);
  await reboot(world, "SIGKILL");
  await world.json(stop);
  expect(await present(world)).toEqual([]);
  expect(runningDaemon("bridge", world.env)).toBeUndefined();

  await world.json(["bridge", "start"]);
  await reboot(world, "SIGKILL");
  // The new broker is still bringing the bridge back when the stop comes.
  await world.json(["broker", "start"]);
  await world.json(stop);
  expect(await present(world)).toEqual([]);
  expect(residents(world.home).map((each) => each.command)).toEqual([expect.stringContaining("opal-broker")]);
});

test("a daemon that cannot write fails at once, and leaves no process", async ({ world }) => {
  for (const [name, command] of [
    ["bridge", ["agent", "list"]],
    ["broker", ["who"]],
  ]) {
    const limited = ["bash", "-c", 'ulimit -f 0; exec "$@"', "limited", ...programCommand("opal"), ...command];
    expect(JSON.parse((await world.run([...limited, "--json"])).stdout).error.code).toBe("storage_failed");
    await expect.poll(() => residents(world.home)).toEqual([]);

    // The record is the last thing that a daemon writes, when it is already listening.
    const { record } = daemonFiles(world.env.OPAL_HOME, name);
    mkdirSync(record);
    expect((await world.json(command)).error.code).toBe("storage_failed");
    await expect.poll(() => residents(world.home)).toEqual([]);
    rmdirSync(record);
  }
});

test("frozen daemons are reported, also in the middle of a wait, and `opal stop` ends them", async ({ world }) => {
  world.configure();
  await world.json(["agent", "start", "scripted", "--name", "builder"]);
  const turn = world.json(["agent", "prompt", "builder", "--", "hang"]);
  const mail = world.as("ann", ["inbox", "--timeout", "3600"]);
  await expect.poll(async () => (await world.json(["agent", "status", "builder"])).state).toBe("busy");
  await expect.poll(() => present(world)).toContain("ann");
  const bridge = await connectBridge(world.env);
  const daemons = ["bridge", "broker"].map((name) => runningDaemon(name, world.env));
  for (const daemon of daemons) signalProcess(daemon, "SIGSTOP");

  const [listing, status, text] = await Promise.all([
    bridge.call("listAgents", {}).catch((error) => error),
    world.json(["broker", "status"]),
    world.opal(["bridge", "status"]),
  ]);
  const silent = { code: "unavailable", message: expect.stringContaining("does not answer") };
  expect([listing, (await turn).error, (await mail).error]).toMatchObject([silent, silent, silent]);
  expect(status).toMatchObject({ running: true, answering: false });
  expect(text.stdout).toContain("does not answer");

  await world.json(["stop"]);
  expect(daemons.filter(isRunning)).toEqual([]);
  await expect.poll(() => residents(world.home)).toEqual([]);
});

test("a command in a deleted folder names the cause", async ({ world }) => {
  for (const command of [["who"], ["ask", "claude", "hello"], ["session", "list"]]) {
    const script = 'mkdir gone && cd gone && rmdir ../gone && exec "$@"';
    const { stderr, exitCode } = await world.run(["sh", "-c", script, "sh", ...programCommand("opal"), ...command]);
    expect(stderr).toMatch(/^error: The current folder no longer exists\.\nhint: /);
    expect(exitCode).toBe(1);
  }
});

test("`opal stop` with eleven agents prints no warning", async ({ world }) => {
  world.configure({ bridge: { idle_seconds: 0.1 } });
  const bridge = await connectBridge(world.env);
  for (let count = 0; count < 11; count++)
    await bridge.call("startAgent", { provider: "scripted", cwd: world.project });
  expect(await world.opal(["stop"])).toMatchObject({ exitCode: 0, stderr: "" });
});

test("a number that is out of range is refused under the name of its flag", async ({ world }) => {
  for (const [command, message] of [
    ["send --to human --deadline 0 hello", "--deadline must be at least 1."],
    ["inbox --timeout 90000", "--timeout cannot be more than 24 hours."],
    ["ledger search --limit 51 word", "--limit must be at most 50."],
    ["inbox --limit 0", "--limit must be more than 0."],
    ["agent token nobody --ttl 0", "--ttl must be at least 1."],
    [`inbox --timeout ${"9".repeat(400)}`, "--timeout is too large."],
    ["ui --port 70000", "--port is too large."],
  ])
    expect((await world.json(command.split(" "))).error).toMatchObject({ code: "invalid_input", message });
});
