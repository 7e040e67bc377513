import { setTimeout as sleep } from "node:timers/promises";
import type { HookCall } from "@opal/agent-client";
import { OpalError } from "@opal/core";
import { processRef, untilEnded } from "@opal/platform";
import { type Entry, findSession, openSession, sessionsWith, stampOf, syncSessions, twinAhead } from "@opal/session";
import { vendors } from "@opal/vendors";
import { setting } from "../setting.ts";

const MAX_BYTES = 100 * 2 ** 20;
const ANSWER_WAIT_MS = 5000;
/** After `/clear` the process stays, and has long let the session go by then. */
const EXIT_WAIT_MS = 30_000;

type Found = ReturnType<typeof findSession>;
type Setting = Awaited<ReturnType<typeof setting>>;

/** Nothing for a session that has no file: one that was never spoken in, or that is not kept. */
function located({ path, sessionId }: HookCall, { env, formats }: Setting) {
  try {
    return findSession(path ?? sessionId, env, formats);
  } catch (error) {
    if (error instanceof OpalError && ["not_found", "invalid_session"].includes(error.code)) return undefined;
    throw error;
  }
}

function lastWord(path: string, context: Setting): Entry | undefined {
  let last: Entry | undefined;
  for (const entry of openSession(path, context).entries()) if (entry.type !== "context") last = entry;
  return last;
}

/** An agent reports a turn's end before it has written it. False if the next turn is in the middle of a call. */
async function untilWritten(call: HookCall, context: Setting): Promise<boolean> {
  const { answer } = call;
  let seen: number | undefined;
  let last: Entry | undefined;
  for (const deadline = Date.now() + ANSWER_WAIT_MS; Date.now() < deadline; await sleep(100)) {
    const found = located(call, context);
    const size = found && stampOf(found.format, found.path)?.size;
    if (!found || size === seen) continue;
    seen = size;
    last = lastWord(found.path, context);
    const text = last?.type === "assistant" ? last.text.trim() : "";
    // The answer may have been several blocks, or be given here by its end alone.
    if (text && (!answer || text.endsWith(answer) || answer.endsWith(text))) return true;
  }
  return last?.type !== "call";
}

async function untilClosed({ pid, sessionId: id }: HookCall, { format, path }: Found, { env }: Setting): Promise<void> {
  const deadline = Date.now() + EXIT_WAIT_MS;
  const agent = pid && processRef(pid);
  if (agent) await untilEnded([agent], EXIT_WAIT_MS);
  while (format.holder({ id, path }, env) && Date.now() < deadline) await sleep(100);
}

/** Told without reading the session, since the bridge's agents fire the hook at every turn. */
async function isPassedOver({ format, path }: Found, id: string, context: Setting): Promise<boolean> {
  if ((stampOf(format, path)?.size ?? 0) > MAX_BYTES) return true;
  const { headless } = format.preview({ id, path }, context.env);
  return headless && (await sessionsWith(path, context)).length < 2;
}

export async function syncAfter(call: HookCall): Promise<void> {
  const context = await setting();
  const early = located(call, context);
  if (early && (await isPassedOver(early, call.sessionId, context))) return;
  if (call.moment === "turn-end" && !(await untilWritten(call, context))) return;
  if (call.moment === "session-end" && early) await untilClosed(call, early, context);

  // A new session may have had no file until now.
  const found = located(call, context);
  if (!found || (await isPassedOver(found, call.sessionId, context))) return;
  const { details } = await syncSessions({ ...context, source: found.path, includeActive: true, maxBytes: MAX_BYTES });
  const failure = details.find(({ status }) => status === "failed");
  if (failure) throw new OpalError("storage_failed", `${failure.sourcePath}: ${failure.message}`);
}

export async function noticeOnResume(agent: string, call: HookCall): Promise<string | undefined> {
  const context = await setting();
  const found = located(call, context);
  const twin = found && (await twinAhead(found.path, context));
  if (!twin) return undefined;
  const where = vendors.get(twin.agent)?.title ?? twin.agent;
  return (
    `Opal: this conversation went on in ${where}, and those turns are missing here. ` +
    `To get them, quit and run: opal resume ${twin.sessionId} --in ${agent}`
  );
}
