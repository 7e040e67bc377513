import { createHash } from "node:crypto";
import { brokerOperations, type LedgerEntry } from "@opal/client";
import { OpalError } from "@opal/core";
import type { LedgerRecord } from "@opal/store";
import { type Broker, implement } from "../context.ts";
import { scopeOf } from "../directory/listing.ts";
import { fragmentOf } from "./fragments.ts";

export function entryOf(record: LedgerRecord): LedgerEntry {
  const { source, row, kind, fromId, fromName, at, body, messageId, toId, toName, threadId, threadTitle } = record;
  const place = threadId
    ? {
        thread: {
          id: threadId,
          title: threadTitle ?? "",
          seq: record.postSeq ?? 0,
          supersededBy: record.supersededBy ?? undefined,
        },
      }
    : { messageId: messageId ?? "", to: { id: toId ?? "", name: toName ?? "" } };
  return {
    // A message id cannot contain a tilde, so this reference is never mistaken for one.
    ref: `${source}~${row}`,
    kind,
    from: { id: fromId, name: fromName },
    at: new Date(at).toISOString(),
    ...place,
    bytes: Buffer.byteLength(body),
    sha256: createHash("sha256").update(body).digest("hex"),
  };
}

function find({ store: { ledger }, config }: Broker, viewer: string | null, ref: string): LedgerRecord {
  const [, source, row] = /^(message|post)~(\d+)$/.exec(ref) ?? [];
  const [record, other] = source ? [ledger.byRow(viewer, source, Number(row))] : ledger.byMessageId(viewer, ref);
  if (other) {
    throw new OpalError("ambiguous", `Several messages have the id ${ref}.`, {
      hint: "Use the `ref` that a search gives.",
    });
  }
  if (record) return record;
  throw new OpalError("not_found", `The ledger has no ${JSON.stringify(ref)} that you may see.`, {
    hint: `Give a hit's name, such as message~3, or a message's whole id. Messages and posts are purged after ${config().broker.retention_days} days.`,
  });
}

export const ledgerRead = implement(brokerOperations.ledgerRead, (broker, { ref, offset, sha256 }) => {
  const record = find(broker, scopeOf(broker.peer.caller), ref);
  const entry = entryOf(record);
  if (sha256 && sha256.toLowerCase() !== entry.sha256) {
    throw new OpalError("conflict", `${ref} is not the text that you mean: its SHA-256 is ${entry.sha256}.`, {
      hint: "Search for it again.",
    });
  }
  return { ...entry, offset, ...fragmentOf(Buffer.from(record.body), offset) };
});
