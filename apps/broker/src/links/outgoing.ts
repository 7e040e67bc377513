import { existsSync } from "node:fs";
import type { MessageRecord } from "@opal/store";
import type { Broker } from "../context.ts";
import { tasksOf } from "../tasks/records.ts";
import { DirectoryDiff } from "./directory-diff.ts";
import { sendFile } from "./files.ts";
import type { Deliver, Item, ItemOf } from "./protocol.ts";

const MAX_ITEMS = 500;
const MAX_BATCH_BYTES = 384 * 1024;
/** How long a receipt waits to share a batch. Sent alone, it would hold up the answer that follows it. */
const RECEIPT_DELAY_MS = 20;
/** How often the directory is compared anyway, because a killed terminal causes no commit. */
const REVIEW_MS = 10_000;

/**
 * How far a host's outbox has been delivered. The delivered rows are deleted later, in a commit that nobody waits for.
 */
export interface Progress {
  seq: number;
}

function asItem({ store }: Broker, message: MessageRecord): ItemOf<"message"> {
  const { seq, id, senderId, recipientId, kind, body, inReplyTo, subagent, reason, steer, deadline } = message;
  const closes = Boolean(inReplyTo) && store.messages.sentBy(recipientId, inReplyTo ?? "")?.answerSeq === seq;
  return {
    type: "message",
    id,
    from: senderId,
    to: recipientId,
    kind,
    body,
    inReplyTo,
    closes,
    subagent,
    reason,
    steer: Boolean(steer),
    deadline,
  };
}

/** Reads the next batch from a host's outbox. A message with a snapshot is the last of its batch. */
function nextItems(broker: Broker, hostId: string, after: number) {
  const { outbox, messages } = broker.store;
  const rows = outbox.after(hostId, after, MAX_ITEMS);
  const items: Item[] = [];
  let [through, bytes] = [after, 0];
  for (const { seq, messageSeq, item: json } of rows) {
    const message = messageSeq === null ? undefined : messages.bySeq(messageSeq);
    const item: Item | undefined = json
      ? JSON.parse(json)
      : message?.receipt === "in_flight"
        ? asItem(broker, message)
        : undefined;
    bytes += item ? Buffer.byteLength(json ?? JSON.stringify(item)) : 0;
    if (items.length && bytes > MAX_BATCH_BYTES) return { items, through, drained: false };
    through = seq;
    if (item) items.push(item);
    const snapshot = message?.kind === "handoff" && tasksOf(broker).snapshotOf(message.seq);
    if (snapshot && item?.type === "message" && existsSync(snapshot.path))
      return { items, through, drained: false, attachment: { item, ...snapshot } };
  }
  return { items, through, drained: rows.length < MAX_ITEMS };
}

/** Sends a host its outbox and the directory's changes, one batch at a time, until `stop` or the first failure. */
export async function pump(broker: Broker, hostId: string, deliver: Deliver, progress: Progress, stop: AbortSignal) {
  const { store, signals, alarms, now } = broker;
  const directoryDiff = new DirectoryDiff(broker, hostId);
  const send: Deliver = (batch) => (stop.aborted ? Promise.reject(stop.reason) : deliver(batch));
  let receiptsDue: number | undefined;
  signals.on("directory", directoryDiff.review);
  try {
    while (!stop.aborted) {
      await directoryDiff.prepare();
      const edition = store.changes.current;
      const { items, through, drained, attachment } = nextItems(broker, hostId, progress.seq);
      const opening = directoryDiff.opening(items.flatMap((item) => (item.type === "message" ? item.from : [])));
      const all = [...opening, ...items, ...(drained ? directoryDiff.closing() : [])];
      if (drained && all.length && all.every(({ type }) => type === "receipt")) {
        receiptsDue ??= performance.now() + RECEIPT_DELAY_MS;
        const left = Math.floor(receiptsDue - performance.now());
        if (left > 0) {
          await store.changes.after(edition, left, stop);
          continue;
        }
      }
      receiptsDue = undefined;
      if (attachment) {
        const { item, path, provider } = attachment;
        item.snapshot = { ...(await sendFile(broker, send, `${item.from} ${item.id}`, path)), provider };
      }
      if (all.length) await send({ clock: now(), items: all });
      if (through > progress.seq) {
        progress.seq = through;
        alarms.set(`outbox ${hostId}`, now() + 250, () =>
          store.write(() => store.outbox.removeThrough(hostId, progress.seq)),
        );
      }
      if (drained && !all.length && (await store.changes.after(edition, REVIEW_MS, stop)) === edition)
        directoryDiff.review();
    }
  } finally {
    signals.off("directory", directoryDiff.review);
  }
}
