import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { bridgeOperations } from "@opal/client";
import { OpalError, parseInput } from "@opal/core";
import { implement, type RequestContext } from "./request-context.ts";
import type { Resident } from "./resident.ts";

const MAX_PAGE_LENGTH = 4 * 2 ** 20;
const STREAM_BATCH_LENGTH = 64 * 1024;
/** How often a quiet stream sends a comment, so that proxies and clients do not take it for a dead one. */
const KEEP_ALIVE_MS = 25_000;

/**
 * Resolves with true when the log grows or the agent closes, and with false after `waitMs` or when the client
 * disconnects.
 */
function untilLogChanges(
  { store, disconnected }: RequestContext,
  { record }: Resident,
  waitMs: number,
): Promise<boolean> {
  return new Promise((resolve) => {
    const finish = (news: boolean) => {
      clearTimeout(timer);
      unwatch();
      disconnected.removeEventListener("abort", giveUp);
      resolve(news);
    };
    const giveUp = () => finish(false);
    const timer = setTimeout(giveUp, disconnected.aborted ? 0 : waitMs);
    const unwatch = store.events.watch(record.key, () => finish(true));
    disconnected.addEventListener("abort", giveUp);
  });
}

function findLog({ roster, store }: RequestContext, agent: string, cursor: number): Resident {
  const resident = roster.find(agent);
  const last = store.events.lastSeq(resident.record.key);
  // A cursor past the end would silently skip events. It must come from another agent, perhaps an earlier one of this
  // name.
  if (cursor > last)
    throw new OpalError("invalid_input", `cursor: ${cursor} is past ${resident.name}'s latest event, ${last}`);
  return resident;
}

export const readEvents = implement(bridgeOperations.readEvents, async (context, { agent, cursor, limit, waitMs }) => {
  const resident = findLog(context, agent, cursor);
  const { events } = context.store;
  const { key } = resident.record;
  const release = events.hold(key, cursor);
  if (events.lastSeq(key) === cursor && waitMs && !resident.isFullyClosed)
    await untilLogChanges(context, resident, waitMs);
  release();
  const page = events.read(key, cursor, limit, MAX_PAGE_LENGTH);
  const firstCursor = events.firstCursor(key);
  const nextCursor = page.at(-1)?.seq ?? cursor;
  events.passHold(key, cursor, nextCursor);
  return { events: page, nextCursor, firstCursor, truncated: cursor < firstCursor };
});

/**
 * Checks the request, and returns the function that sends it server-sent events until the agent is closed.
 * Events are read from disk at the client's pace, so a slow client loses nothing and costs no memory.
 */
export function streamEvents(context: RequestContext, input: unknown): (response: ServerResponse) => Promise<void> {
  const { agent, cursor: first } = parseInput(bridgeOperations.readEvents.input, input);
  const resident = findLog(context, agent, first);
  return async (response) => {
    response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-store" }).flushHeaders();
    const { events } = context.store;
    const { key } = resident.record;
    for (let cursor = first; !context.disconnected.aborted; ) {
      const batch = events.readJson(key, cursor, 1000, STREAM_BATCH_LENGTH);
      const firstCursor = (batch[0]?.seq ?? 0) - 1;
      if (cursor < firstCursor) response.write(`event: truncated\ndata: ${JSON.stringify({ firstCursor })}\n\n`);
      if (!batch.length && resident.isFullyClosed) break;
      cursor = batch.at(-1)?.seq ?? cursor;
      const release = events.hold(key, cursor);
      if (!batch.length) {
        if (!(await untilLogChanges(context, resident, KEEP_ALIVE_MS))) response.write(":\n\n");
      } else if (!response.write(batch.map(({ seq, json }) => `id: ${seq}\ndata: ${json}\n\n`).join(""))) {
        await once(response, "drain", { signal: context.disconnected }).catch(() => {});
      }
      release();
    }
    response.end();
  };
}
