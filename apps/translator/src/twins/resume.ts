import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { runInTerminal } from "@opal/agent-client";
import { confirm, note } from "@opal/cli";
import { callBroker } from "@opal/client";
import { clip, type Env, loadConfig, OpalError, opalHome } from "@opal/core";
import { formatOf, listSessions, sessionsWith, syncSessions, type Translation } from "@opal/session";
import { launcherOf, resolveProvider, withoutAgentVariables } from "@opal/vendors";
import { setting } from "../setting.ts";
import { describe, type TranslateFlags, translateBy } from "./translate.ts";

interface ResumeFlags extends TranslateFlags {
  in: string;
  timeout: number;
}

/** If config.toml gives the agent variables, they may name another home, and the twin must be written there. */
function homesFor(agent: string): { env?: Env; otherEnvs?: Env[] } {
  const home = opalHome(process.env);
  const { env, configured } = resolveProvider(agent, loadConfig(home), process.env);
  return Object.keys(configured.env).length ? { env: { ...env, OPAL_HOME: home }, otherEnvs: [process.env] } : {};
}

async function chooseSession(): Promise<string> {
  const query = { project: process.cwd(), withoutMirrors: true, withoutHeadless: true, limit: 1 };
  const { sessions, warnings } = listSessions({ ...(await setting()), ...query });
  for (const warning of warnings) note(`warning: ${warning}`);
  const [latest] = sessions;
  if (!latest) {
    throw new OpalError("not_found", "This project has no interactive session.", {
      hint: "Name one; `opal session list --global` shows them.",
    });
  }
  note(`The latest session here is ${latest.agent}'s ${latest.sessionId}: ${clip(latest.title, 60)}`);
  return latest.path;
}

/**
 * Brings the twin up to date. A twin that is open in its agent cannot be written to, so this waits for the user to quit
 * it.
 */
async function updateWhenClosed(source: string, flags: ResumeFlags): Promise<Translation> {
  // A handoff's snapshot has the id of its sender's session, which has gone on since.
  const copy = resolve(source).startsWith(join(opalHome(process.env), "snapshots/"));
  const request = { source, to: flags.in, sameAgent: true, copy, ...homesFor(flags.in) };
  const deadline = Date.now() + flags.timeout * 1000;
  for (let told = false; ; told = true) {
    try {
      return await translateBy(flags, request);
    } catch (error) {
      if (!(error instanceof OpalError && error.code === "session_open")) throw error;
      if (Date.now() >= deadline) {
        if (!(await confirm("It is still open. Go on in a fork?"))) throw error;
        return translateBy({ ...flags, fork: true }, request);
      }
      if (!told) note(`${error.message}\nQuit it there. Waiting up to ${flags.timeout} s…`);
      await sleep(250);
    }
  }
}

/** If the conversation has an agent at the broker, its name and its mail come along. */
async function carryIdentity({ sessionId, agent: provider }: Translation, from: string[]): Promise<void> {
  if (!existsSync(join(opalHome(process.env), "broker.db"))) return;
  try {
    const { agent } = await callBroker("followSession", { from, sessionId, provider });
    if (agent) note(`It goes on as ${agent.name}, with its mail.`);
  } catch (error) {
    note(`warning: The agent's name and mail could not be moved to the new session. ${OpalError.from(error).message}`);
  }
}

/** Returns the agent's exit code. */
export async function resume(named: string | undefined, agentArguments: string[], flags: ResumeFlags): Promise<number> {
  const base = await setting();
  const format = formatOf(flags.in, base.formats);
  const config = loadConfig(opalHome(base.env));
  // Look for the program before anything is written, since a twin is of no use without its agent.
  const program = launcherOf(format.agent, format.resumeCommand("")[0] ?? format.agent, config, base.env);
  const twin = await updateWhenClosed(named ?? (await chooseSession()), flags);
  note(describe(twin));
  if (!existsSync(twin.cwd)) {
    throw new OpalError("invalid_input", `The session's folder, ${twin.cwd}, does not exist.`, {
      hint: "Say where the project is now, with --cwd.",
    });
  }
  await carryIdentity(twin, await sessionsWith(twin.path, base));
  const command = [...program, ...format.resumeCommand(twin.sessionId).slice(1), ...agentArguments];
  const exitCode = await runInTerminal(command, {
    cwd: twin.cwd,
    env: { ...resolveProvider(format.agent, config, withoutAgentVariables(base.env)).env, PWD: twin.cwd },
  });

  // Sync now, so that the other twins are up to date for someone who opens them with their vendors' own commands.
  const { details } = await syncSessions({
    ...base,
    source: twin.path,
    direction: "existing",
    includeActive: true,
    maxBytes: Infinity,
  });
  for (const { status, agent, sessionId, message } of details) {
    if (status === "updated") note(`The ${agent} session ${sessionId} has the new turns too.`);
    else if (message) note(`${message}${agent ? ` To go on there: opal resume ${twin.sessionId} --in ${agent}` : ""}`);
  }
  return exitCode;
}
