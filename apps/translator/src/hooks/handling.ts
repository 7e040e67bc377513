import { spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { isUninstalled } from "@opal/client";
import { OpalError, opalHome, printable, programCommand } from "@opal/core";
import { vendors, withoutAgentVariables } from "@opal/vendors";
import type { SessionEvent } from "./syncing.ts";
import { HOOKS_OFF } from "./variables.ts";

/** This many characters from the end of an answer are enough to recognise it in the session's file. */
const ANSWER_TAIL_LENGTH = 200;

/** Syncs in a detached process, so that the agent does not wait for the sync, and does not end it by exiting. */
function syncInBackground(agent: string, event: SessionEvent): void {
  const [node, script] = programCommand("opal");
  const child = spawn(node, [script, "session", "hook", agent, "--detached"], {
    cwd: "/",
    env: withoutAgentVariables(process.env),
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  child.stdin.end(JSON.stringify(event));
  child.unref();
}

async function respond(agent: string, payload: Record<string, unknown>): Promise<void> {
  const hooks = await vendors.get(agent)?.hooks?.();
  if (!hooks?.purposes.includes("session") || process.env[HOOKS_OFF]) return;
  const report = hooks.parse(payload, process.env);
  if (!report) return;
  const { event, sessionId, transcript: path, pid } = report;
  const session = { sessionId, path };
  if (event.moment === "turn-end") {
    syncInBackground(agent, { ...session, moment: "turn-end", answer: event.text.trim().slice(-ANSWER_TAIL_LENGTH) });
  } else if (event.moment === "session-end") {
    syncInBackground(agent, { ...session, moment: "session-end", pid });
  } else if (event.moment === "session-start") {
    // The hook for this event is installed only for sessions that are resumed.
    const notice = await (await import("./syncing.ts")).noticeOnResume(agent, session);
    if (notice) process.stdout.write(hooks.reply(payload, { notice }));
  }
}

/** Runs `opal session hook`, which the agents' hooks call. If it fails, the agent sees no output and no error. */
export async function handleHook(agent: string, detached: boolean): Promise<void> {
  try {
    const input = await json(process.stdin);
    if (isUninstalled(opalHome(process.env))) return;
    if (detached) await (await import("./syncing.ts")).syncAfter(input as SessionEvent);
    else await respond(agent, input as Record<string, unknown>);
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
    // The log was the only place where a hook could report a failure.
  }
}
