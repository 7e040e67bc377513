import { OpalError } from "@opal/core";
import type { Resident } from "../agents/resident.ts";
import { type Call, type Provider, runOperation } from "./call.ts";
import { findHandle, inOrder, isWorking, namedHandle, settingsOf, touch, unknownHandle } from "./handles.ts";
import { failure, type Result } from "./replies.ts";
import { cdpEndpointOf, modelOf, permissionsOf } from "./settings.ts";
import { indexAfter, stateOf } from "./state.ts";
import { otherThread } from "./threads.ts";
import { responseOf } from "./translation.ts";

const MAX_POLL_MS = 60_000;

interface Turn {
  turnId: string;
  cursor: number;
}

/** Queues the prompt. Returns undefined if the prompt needs a restart of the program while another turn is running. */
async function submit(call: Call, resident: Resident, provider: Provider): Promise<Turn | undefined> {
  const { parameters, store } = call;
  const settings = settingsOf(resident);
  if (settings.provider !== provider) {
    throw new OpalError("invalid_input", `This is a handle of ${settings.provider}.`, {
      hint: `Use agent_${settings.provider}_prompt.`,
    });
  }
  if (!parameters.text("prompt")) throw new OpalError("invalid_input", "prompt is required");
  const freedom = permissionsOf(call, provider);
  const cdpEndpoint = cdpEndpointOf(call, provider);
  const thread = provider === "codex" ? otherThread(call, resident) : undefined;
  const changed = thread || freedom.permissions !== settings.permissions || freedom.sandbox !== settings.sandbox;
  if (changed && isWorking(resident)) return undefined;
  let announced = Infinity;
  if (changed) {
    await resident.restart({ ...settings, ...freedom }, thread);
    // Move the cursor back, so that the client's next poll includes the event that names the thread, which may be new.
    announced = store.events.lastSeq(resident.record.key) - 1;
  }
  if (cdpEndpoint) await resident.bindBrowser(cdpEndpoint);
  const { turnId, cursor } = await runOperation(call, "prompt", {
    agent: resident.id,
    text: parameters.verbatim("prompt"),
    ...(provider === "codex" ? modelOf(call, provider) : { id: parameters.text("messageId") }),
  });
  return { turnId, cursor: Math.min(cursor, announced) };
}

async function completion(call: Call, { id: agent }: Resident, turn: Turn): Promise<Result> {
  const timeoutMs = call.parameters.number("requestTimeoutMs", 600_000, 1000, 3_600_000);
  const deadline = call.now() + timeoutMs;
  for (let { cursor } = turn; call.now() < deadline && !call.disconnected.aborted; ) {
    const waitMs = Math.min(Math.max(deadline - call.now(), 0), MAX_POLL_MS);
    const { events, nextCursor } = await runOperation(call, "readEvents", { agent, cursor, waitMs });
    for (const { type, data, turnId } of events) {
      if (turnId !== turn.turnId) continue;
      if (type === "turn/end") return { status: "completed", response: responseOf(data) };
      if (type === "turn/error") return failure(OpalError.fromJSON(data.error), "prompt");
    }
    cursor = nextCursor;
  }
  const hint = "The turn is still running: poll agent_events from cursor.";
  return failure(new OpalError("timeout", `The turn did not end within ${timeoutMs} ms.`, { hint }), "prompt");
}

export async function prompt(call: Call, provider: Provider): Promise<Result> {
  const handle = namedHandle(call);
  const { resident, turn } = await inOrder(call, handle, async () => {
    const resident = findHandle(call, handle);
    return { resident, turn: resident && (await submit(call, resident, provider)) };
  });
  if (!resident) return unknownHandle(handle);
  touch(call, resident);
  if (!turn) {
    const cause = new OpalError("conflict", "The sandbox, the approvals and the thread cannot change during a turn.", {
      hint: "Send the prompt again when that has ended.",
    });
    return { ...failure(cause, "prompt", "busy"), handle, state: stateOf(call, resident) };
  }
  const waits = provider === "vibe" && call.parameters.flag("waitForCompletion");
  const result = waits ? await completion(call, resident, turn) : { status: "submitted" };
  return { ...result, handle, requestId: turn.turnId, cursor: indexAfter(turn.cursor), state: stateOf(call, resident) };
}
