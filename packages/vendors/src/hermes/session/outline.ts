import { hash } from "node:crypto";
import type { JsonObject } from "@opal/session/for-vendors";
import { Report, textOf } from "@opal/session/for-vendors";
import type { Lineage } from "./lineage.ts";
import { callsIn, splitContent } from "./rows.ts";
import { Store } from "./store.ts";

/** A row of `messages`, or the summary in one. */
export interface Item {
  rowId: unknown;
  /**
   * The total size of the rows before this one. The row's id would not do, since it changes when Hermes stores a
   * history anew.
   */
  position: number;
  end: number;
  undone: boolean;
  isSummary?: boolean;
  replayed?: boolean;
  /** A key that is equal for a row and for a compression's copy of it, in which a result may be cut short. */
  fingerprint: string;
}

/** The SQL for a row's size, and for whether it is part of the conversation. */
export function measures(store: Store) {
  return {
    size: `1 + coalesce(octet_length(content), 0) + octet_length(${store.column("tool_calls", "''")})`,
    live: `(${store.column("active", "1")} OR ${store.column("compacted", "0")})`,
  };
}

export const rowAt = (file: string, rowId: unknown): JsonObject =>
  Store.at(file).all("SELECT * FROM messages WHERE id = ?", rowId)[0] ?? {};

function itemsOf({ file, sessions }: Lineage, limit: number): Item[] {
  const store = Store.at(file);
  const { size, live } = measures(store);
  const items: Item[] = [];
  let position = 0;
  for (const { id } of sessions) {
    for (const each of store.all(
      `SELECT id, ${size} AS size, ${live} AS live FROM messages WHERE session_id = ? ORDER BY id`,
      id,
    )) {
      if (position >= limit) return items;
      const row = rowAt(file, each.id);
      const { parts, summary } = splitContent(row, new Report());
      const calls = callsIn(row).map((call) => call.id);
      const fingerprint = hash("sha1", `${row.role} ${row.tool_call_id || calls.join() || textOf(parts).trim()}`);
      const item = { rowId: each.id, position, end: position + Number(each.size), undone: !each.live, fingerprint };
      if (summary !== undefined) items.push({ ...item, isSummary: true, fingerprint: "" });
      if (summary === undefined || parts.length || calls.length) items.push(item);
      position = item.end;
    }
  }
  return items;
}

/** The length of the longest run that ends `earlier` and begins `later`. */
function overlap(earlier: Item[], later: Item[], most: number): number {
  for (let length = Math.min(most, earlier.length, later.length); length > 0; length--) {
    const start = earlier.length - length;
    let same = 0;
    while (same < length && earlier[start + same]?.fingerprint === later[same]?.fingerprint) same++;
    if (same === length) return length;
  }
  return 0;
}

/** A compression stores the first messages again, then its summary, then the latest messages again. */
function withCopiesMarked(items: Item[]): Item[] {
  const marked: Item[] = [];
  for (const [at, item] of items.entries()) {
    if (!item.isSummary) {
      marked.push(item);
      continue;
    }
    const head = marked.splice(marked.length - overlap(marked, marked, Math.floor(marked.length / 2)));
    const later = items.slice(at + 1);
    // Hermes may mark the rows that it has copied as inactive, just like rows that were undone.
    for (const original of marked.slice(marked.length - overlap(marked, later, Infinity))) original.undone = false;
    const live = marked.filter(({ undone }) => !undone);
    const tail = later.slice(0, overlap(live, later, Infinity));
    for (const copy of [...head, ...tail]) copy.replayed = true;
    marked.push(item, ...head);
  }
  return marked;
}

/** The rows of a conversation in the order in which they are told, as it stood when it had this `end`. */
export function outlineOf(lineage: Lineage, end: number | undefined): Item[] {
  const items = itemsOf(lineage, end ?? Infinity);
  // An `end` was taken at a live row. If that row is undone now, it was still live then.
  if (end !== undefined)
    for (const item of items.slice(items.findLastIndex(({ undone }) => !undone) + 1)) item.undone = false;
  return withCopiesMarked(items);
}
