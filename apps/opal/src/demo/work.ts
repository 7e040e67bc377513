// The demo's first step: two agents take one mission, a check judges their work, and the person merges one result.
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Agent, type BridgeClient, callBroker } from "@opal/client";
import { OpalError, programCommand } from "@opal/core";
import { findProgram } from "@opal/vendors";
import { execa } from "execa";
import type { DemoEnvironment } from "./environment.ts";
import { CHECK_FILE, CHECK_SOURCE, WORK_DIRECTIVE, WORK_FILE, WORK_MISSION } from "./script.ts";
import { heading, line } from "./transcript.ts";

async function createRepository({ project, env }: DemoEnvironment): Promise<void> {
  const git = (...args: string[]) => execa("git", args, { cwd: project, env, extendEnv: false });
  writeFileSync(join(project, CHECK_FILE), CHECK_SOURCE);
  await git("init");
  // In the live demo, the user's own signing and hooks have no place in a throwaway repository.
  const settings = {
    "user.name": "Opal demo",
    "user.email": "demo@localhost",
    "commit.gpgSign": "false",
    "core.hooksPath": "/dev/null",
  };
  for (const [name, value] of Object.entries(settings)) await git("config", name, value);
  await git("add", ".");
  await git("commit", "--message", "Start the shop");
}

/** Whether a request is only for the edit that the mission asks for. A real model may try anything. */
function isExpectedEdit({ cwd }: Agent, { changes = [], command }: Agent["openRequests"][number]): boolean {
  const isMissionFile = (path: string) => resolve(cwd, path) === join(cwd, WORK_FILE);
  return command === undefined && changes.length > 0 && changes.every(({ path }) => isMissionFile(path));
}

/** Answers the agents' requests until `signal` aborts. An agent asks where it has no sandbox, and nobody is there. */
async function answerRequests(demo: DemoEnvironment, bridge: BridgeClient, signal: AbortSignal): Promise<never> {
  for (let edition: string | undefined; ; ) {
    ({ edition } = await bridge.call("awaitChange", { edition, waitMs: 60_000 }, signal));
    for (const agent of (await bridge.call("listAgents", {}, signal)).agents) {
      for (const request of agent.openRequests) {
        const target = { agent: agent.id, requestId: request.requestId };
        const isAllowed = request.kind === "permission" && (!demo.usesRealAgents || isExpectedEdit(agent, request));
        line("you", `· ${isAllowed ? "allowed" : "denied"}: ${request.title}`);
        const answer =
          request.kind === "question"
            ? bridge.call("answerQuestion", { ...target, answers: [] })
            : bridge.call("answerPermission", { ...target, decision: isAllowed ? "allow" : "deny" });
        await answer.catch((error) => {
          // The agent may have withdrawn the request meanwhile.
          if (OpalError.from(error).code !== "not_found") throw error;
        });
      }
    }
  }
}

/** Shows an `opal` command, runs it in the project, and shows its output as it comes. */
async function runCommand({ env, project }: DemoEnvironment, args: string[], signal: AbortSignal): Promise<void> {
  line("you", `$ opal ${args.map((word) => (word.includes(" ") ? `'${word}'` : word)).join(" ")}`);
  const [node, opal] = programCommand("opal");
  const options = { cwd: project, env, extendEnv: false, cancelSignal: signal, reject: false };
  const command = execa(node, [opal, ...args], { ...options, stdin: "ignore", all: true });
  for await (const text of command.iterable({ from: "all" })) if (text.trim()) line("", text);
  const { failed } = await command;
  signal.throwIfAborted();
  if (failed) throw new OpalError("agent_failed", `\`opal ${args[0]}\` failed, as its output above shows.`);
}

export async function giveWork(demo: DemoEnvironment, bridge: BridgeClient, signal: AbortSignal): Promise<void> {
  heading("1. You give one mission to two agents, and merge what passes the check");
  if (!findProgram("git", demo.env)) return line("opal", "Skipped: it needs git.");
  await createRepository(demo);
  const { author, reviewer } = demo.providers;
  const mission = demo.usesRealAgents ? WORK_MISSION : WORK_DIRECTIVE;
  const delegate = ["delegate", "--to", `${author},${reviewer}`, "--check", `node ${CHECK_FILE}`, "--wait", mission];
  const waiting = new AbortController();
  await Promise.race([runCommand(demo, delegate, signal), answerRequests(demo, bridge, waiting.signal)]).finally(() =>
    waiting.abort(),
  );
  await runCommand(demo, ["task", "compare"], signal);

  const { tasks } = await callBroker("status", {}, { env: demo.env });
  const passed = tasks.filter(({ state }) => state === "completed");
  const winner = passed.find(({ provider }) => provider === author) ?? passed[0];
  if (!winner) throw new OpalError("agent_failed", "Neither agent left work that passes the check.");
  await runCommand(demo, ["task", "merge", winner.child], signal);
  for (const { child } of tasks) if (child !== winner.child) await runCommand(demo, ["task", "drop", child], signal);
}
