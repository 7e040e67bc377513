import type { OpalEvent, ToolCall } from "@opal/core";
import type { Resident } from "../agents/resident.ts";
import { type Call, runOperation } from "./call.ts";
import { findHandle, namedHandle, touch, unknownHandle } from "./handles.ts";
import type { Result } from "./replies.ts";
import { firstIndex, indexAfter, stateOf } from "./state.ts";
import { type CallLookup, translate } from "./translation.ts";

const LOOK_BACK_STEP = 200;
const MAX_LOOK_BACK = 5000;

/**
 * Finds the tool call that an update or a decision refers to. The call may precede the page, but is in the same turn.
 */
function callLookupFor({ store }: Call, { record }: Resident, page: OpalEvent[]): CallLookup {
  const calls = new Map<string, ToolCall>();
  const note = ({ type, data }: OpalEvent) => {
    if (type === "tool/start") calls.set(data.callId, data);
    if (type === "permission/request") calls.set(data.requestId, data);
  };
  page.forEach(note);
  let unread = (page[0]?.seq ?? 1) - 1;
  let floor = Math.max(0, unread - MAX_LOOK_BACK);
  return (id) => {
    for (; !calls.has(id) && unread > floor; unread -= LOOK_BACK_STEP) {
      const earlier = store.events.read(record.key, unread - LOOK_BACK_STEP, Math.min(unread, LOOK_BACK_STEP));
      earlier.forEach(note);
      if (earlier.some(({ type }) => type === "turn/start")) floor = unread;
    }
    return calls.get(id);
  };
}

export async function readEvents(call: Call): Promise<Result> {
  const { parameters, store, roster } = call;
  const handle = namedHandle(call);
  const resident = findHandle(call, handle);
  if (!resident) return { ...unknownHandle(handle), events: [] };
  const cursor = parameters.number("cursor", 0, 0, Number.MAX_SAFE_INTEGER);
  const limit = parameters.number("limit", 100, 1, 500);
  const after = Math.min(Math.max(cursor - 1, 0), store.events.lastSeq(resident.record.key));
  const read = (waitMs: number) =>
    runOperation(call, "readEvents", { agent: resident.id, cursor: after, limit, waitMs });

  touch(call, resident);
  let page = await read(parameters.number("waitMs", 25_000, 0, 30_000));
  if (resident.record.closedAt) {
    // Later polls will not find a closed handle, so this poll waits for the agent's last events.
    await roster.close(resident);
    page = await read(0);
  }
  touch(call, resident);

  const state = stateOf(call, resident);
  const findCall = callLookupFor(call, resident, page.events);
  const logged = page.events.map((event) => ({
    index: event.seq,
    at: Date.parse(event.at),
    ...translate(event, state, findCall),
  }));
  const { provider, command, cwd, envKeys, home, credentials, createdAt, closedAt } = state;
  const launch = { handle, provider, command, cwd, envKeys, home, credentials };
  const opening = { index: 0, at: createdAt, type: "system/start", data: launch };
  const ending = { index: state.nextCursor, at: closedAt, type: "system/closed", data: { handle } };
  const ended = resident.isFullyClosed && indexAfter(page.nextCursor) === ending.index;
  const firstCursor = firstIndex(page.firstCursor);
  const from = Math.max(cursor, firstCursor);
  const events = [opening, ...logged, ...(ended ? [ending] : [])].filter(({ index }) => index >= from).slice(0, limit);
  const nextCursor = (events.at(-1)?.index ?? from - 1) + 1;
  return { status: "ok", handle, cursor, nextCursor, firstCursor, truncated: cursor < firstCursor, events, state };
}
