import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type JsonFlag, print } from "@opal/cli";
import {
  callBroker,
  connectAsCommand,
  haltFile,
  prepareHome,
  runningDaemon,
  startDaemon,
  stopDaemon,
} from "@opal/client";
import { type Env, opalHome } from "@opal/core";
import { signalProcess } from "@opal/platform";
import { gatherEvidence } from "@opal/vendors";

/** Interrupts every agent and drops its queued prompts, which would otherwise run when the bridge next starts. */
async function withdrawTurns(): Promise<void> {
  if (!runningDaemon("bridge", process.env) || gatherEvidence(process.env).underAgent) return;
  const bridge = await connectAsCommand();
  const soon = () => AbortSignal.timeout(5000);
  const { agents } = await bridge.call("listAgents", {}, soon());
  await Promise.all(agents.map(({ id }) => bridge.call("interrupt", { agent: id, queued: true }, soon())));
}

async function hasUnfinishedTasks(): Promise<boolean> {
  const { tasks } = await callBroker("taskList", {});
  return tasks.some(({ state, host }) => !host && ["queued", "working", "awaiting_answer", "stopping"].includes(state));
}

/** Gives the bridge up to five seconds to close the agents that work on tasks, and to save their work. */
async function settleTasks(): Promise<void> {
  const bothRun = () => runningDaemon("bridge", process.env) && runningDaemon("broker", process.env);
  const deadline = Date.now() + 5000;
  while (bothRun() && Date.now() < deadline && (await hasUnfinishedTasks())) await sleep(100);
}

async function stopDaemons(env: Env): Promise<void> {
  // Resume a suspended daemon, so that it can save its agents' work.
  for (const name of ["broker", "bridge"] as const) {
    const record = runningDaemon(name, env);
    if (record) signalProcess(record, "SIGCONT");
  }
  // A bridge that does not answer is stopped all the same.
  await withdrawTurns()
    .then(settleTasks)
    .catch(() => {});
  await stopDaemon("bridge", env);
  await stopDaemon("broker", env);
}

/** Ends the daemons and all that they started, and leaves the file that keeps agents from waking each other. */
export async function halt(env: Env): Promise<void> {
  try {
    // Write the file before stopping the daemons, because an open terminal's hook may start the broker again at once.
    prepareHome(opalHome(env));
    writeFileSync(haltFile(opalHome(env)), "", { mode: 0o600 });
  } finally {
    // Stop the daemons even if the disk is too full for that file.
    await stopDaemons(env);
  }
}

export async function stop(flags: JsonFlag & { undo?: boolean }): Promise<void> {
  const { env } = process;
  if (flags.undo) {
    await callBroker("undoStop", {});
    if (await hasUnfinishedTasks()) await startDaemon("bridge", env);
    return print(flags, { stopped: false }, () => "Agents can wake each other again.");
  }
  await halt(env);
  await print(
    flags,
    { stopped: true },
    () =>
      "Opal's daemons and agents have stopped; your own terminals are left open.\nMail between agents waits until `opal stop --undo`.",
  );
}
