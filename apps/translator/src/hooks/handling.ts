import { spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import type { HookCall } from "@opal/agent-client";
import { isUninstalled } from "@opal/client";
import { OpalError, opalHome, printable, programCommand } from "@opal/core";
import { vendors, withoutAgentVariables } from "@opal/vendors";
import { HOOKS_OFF } from "./variables.ts";

/** Enough to know an answer by. */
const ANSWER_END = 200;

/** The sync goes on in a process of its own, which the agent neither waits for nor takes with it. */
function detach(agent: string, call: HookCall): void {
  const [node, script] = programCommand("opal");
  const child = spawn(node, [script, "session", "hook", agent, "--detached"], {
    cwd: "/",
    env: withoutAgentVariables(process.env),
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  child.stdin.end(JSON.stringify({ ...call, answer: call.answer?.trim().slice(-ANSWER_END) }));
  child.unref();
}

async function respond(agent: string, payload: Record<string, string>): Promise<void> {
  const hooks = await vendors.get(agent)?.hooks?.();
  const call = process.env[HOOKS_OFF] ? undefined : hooks?.read(payload, process.env);
  if (!hooks || !call) return;
  if (call.moment !== "session-resume") return detach(agent, call);
  const notice = await (await import("./work.ts")).noticeOnResume(agent, call);
  if (notice) process.stdout.write(hooks.tell(notice));
}

/** What the agents' hooks run. Whatever goes wrong, the agent sees no output and no failure. */
export async function handleHook(agent: string, detached: boolean): Promise<void> {
  try {
    const input = await json(process.stdin);
    if (isUninstalled(opalHome(process.env))) return;
    if (detached) await (await import("./work.ts")).syncAfter(input as HookCall);
    else await respond(agent, input as Record<string, string>);
  } catch (error) {
    recordFailure(agent, error);
  }
}

function recordFailure(agent: string, error: unknown): void {
  const home = opalHome(process.env);
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    const line = `${new Date().toISOString()} ${agent}: ${printable(OpalError.from(error).message)}\n`;
    writeFileSync(join(home, "session-hook.log"), line, { mode: 0o600 });
  } catch {
    // There is nobody left to tell.
  }
}
