import { randomUUID } from "node:crypto";
import { SYSTEM } from "@opal/core";
import type { BrokerStore, MessageRecord, PendingNotice } from "@opal/store";
import type { Broker } from "../context.ts";
import { announce, type Posting } from "../mail/posting.ts";

const QUIET_MS = 2000;
const MAX_DELAY_MS = 10_000;
const ID_PREFIX = "observed-";

export const isObservation = ({ senderId, id }: MessageRecord) => senderId === SYSTEM.id && id.startsWith(ID_PREFIX);

const dueAt = ({ firstAt, lastAt }: { firstAt: number; lastAt: number }) =>
  Math.min(lastAt + QUIET_MS, firstAt + MAX_DELAY_MS);

function lineOf({ summary, detail, count }: PendingNotice): string {
  if (!summary) return `- ${count} more, which the journals have`;
  return `- ${summary}${count > 1 ? ` (${count} times)` : ""}${detail && `: ${detail}`}`;
}

/**
 * Inside a write: sends a subscriber its notice. An earlier notice that is still unread is replaced, so a busy
 * subscriber finds only one.
 */
function notify(store: BrokerStore, recipientId: string): Posting {
  const body = ["Your subscriptions saw:", ...store.pendingNotices.unread(recipientId).map(lineOf)].join("\n");
  const waiting = store.pendingNotices.waitingNotice(recipientId);
  if (waiting !== undefined) store.messages.close(waiting, "cancelled");
  const id = ID_PREFIX + randomUUID();
  const seq = store.messages.add({ id, senderId: SYSTEM.id, recipientId, kind: "notice", body });
  store.pendingNotices.markTold(recipientId, seq);
  return { recipientId };
}

/** Sets the alarm for the next notice that is due. Call it at the start, and after storing a pending notice. */
export function watchPendingNotices(
  broker: Broker,
  at = Math.min(...broker.store.pendingNotices.untold().map(dueAt)),
): void {
  const { store, alarms, now } = broker;
  if (at === Infinity) return;
  alarms.set("sightings", at, async () => {
    const postings = await store.write(() =>
      store.pendingNotices
        .untold()
        .filter((news) => dueAt(news) <= now())
        .map(({ subscriberId }) => notify(store, subscriberId)),
    );
    announce(broker, ...postings);
    watchPendingNotices(broker);
  });
}
