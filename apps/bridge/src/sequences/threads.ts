import { bridgeOperations } from "@opal/client";
import { OpalError, parseInput } from "@opal/core";
import type { Resident } from "../agents/resident.ts";
import type { Call } from "./call.ts";
import { settingsOf } from "./handles.ts";

// Codex stores a thread only after its first message, so a program that restarts before then gets a new thread.
// The client goes on sending the id of the first thread, which must then stand for the new one.

const OPENING_EVENTS = 20;

function wasReplaced({ store }: Call, resident: Resident, thread: string): boolean {
  const { resume, sequence } = settingsOf(resident);
  if (thread === sequence.replacedThread) return true;
  if (resume) return thread === resume;
  return store.events
    .read(resident.record.key, 0, OPENING_EVENTS)
    .some(({ type, data }) => type === "agent/start" && data.sessionId === thread);
}

/** Returns the thread that the call names, unless the agent is on that thread already. */
export function otherThread(call: Call, resident: Resident): string | undefined {
  const resume = call.parameters.text("codexThreadId");
  const thread = parseInput(bridgeOperations.startAgent.input.pick({ resume: true }), { resume }).resume;
  if (!thread || thread === resident.record.sessionId || wasReplaced(call, resident, thread)) return undefined;
  const holder = call.roster.list().find(({ record }) => record.sessionId === thread);
  if (!holder) return thread;
  throw new OpalError("session_open", `${holder.name} has the thread ${thread} open.`, { hint: "Close it first." });
}
