import { HUMAN } from "@opal/core";
import type { Database } from "../database.ts";
import { IS_UNREAD } from "./messages.ts";

const BATCH_ROWS = 100;
const BATCH_BYTES = 2 ** 20;
const MERGE_PAGES = 32;

/** A message that was purged before its recipient had read it. */
export interface PurgedUnread {
  id: string;
  senderId: string;
  recipientName: string;
}

// A request stays for as long as it is open, which is a day at most. Mail to the human stays until it is read.
const OLD = `
  SELECT ledger.key, source, row, octet_length(coalesce(messages.body, thread_posts.body)) AS bytes
  FROM ledger
  LEFT JOIN messages ON source = 'message' AND messages.seq = row
  LEFT JOIN thread_posts ON source = 'post' AND thread_posts.key = row
  WHERE at < ? AND due_at IS NULL AND NOT (recipient_id IS '${HUMAN.id}' AND ${IS_UNREAD})
  ORDER BY at LIMIT ${BATCH_ROWS}`;
const LAPSED = `
  SELECT messages.id, sender_id AS senderId, name AS recipientName FROM messages JOIN agents ON agents.id = recipient_id
  WHERE seq = ? AND ${IS_UNREAD}`;

/**
 * Removes what is past its retention. Every method that changes something must run inside a write, and does only a
 * small batch.
 */
export class Purge {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Deletes the oldest few of the indexed messages and posts written before `time`. */
  entriesBefore(time: number): { count: number; lapsed: PurgedUnread[] } {
    const lapsed: PurgedUnread[] = [];
    let count = 0;
    let total = 0;
    for (const { key, source, row, bytes } of this.#db.all<{ key: number; source: string; row: number; bytes: number }>(
      OLD,
      time,
    )) {
      if (source === "post") {
        this.#db.run(
          "UPDATE threads SET bytes = bytes - ? WHERE id = (SELECT thread_id FROM thread_posts WHERE key = ?)",
          bytes,
          row,
        );
        this.#db.run("DELETE FROM thread_posts WHERE key = ?", row);
      } else {
        lapsed.push(...this.#db.all<PurgedUnread>(LAPSED, row));
        this.#db.run("DELETE FROM messages WHERE seq = ?", row);
      }
      this.#db.run("DELETE FROM ledger WHERE key = ?", key);
      this.#db.run("DELETE FROM ledger_words WHERE rowid = ?", BigInt(key));
      count++;
      total += bytes;
      if (total > BATCH_BYTES) break;
    }
    if (count) this.#db.run("UPDATE ledger_progress SET has_remains = 1");
    return { count, lapsed };
  }

  /** Deletes a few threads that have been inactive since `time` and have no post left. Returns how many. */
  threadsBefore(time: number): number {
    return this.#db.run(
      `DELETE FROM threads WHERE id IN (
         SELECT id FROM threads WHERE active_at < ?
           AND NOT EXISTS (SELECT 1 FROM thread_posts WHERE thread_id = threads.id) LIMIT ${BATCH_ROWS})`,
      time,
    ).changes;
  }

  /** Forgets the calls made before `time`, unless their message is still there. Each step needs a write of its own. */
  *replaysBefore(time: number): Generator<void> {
    // Walk the whole table, because an index on the time would cost every send another page.
    // Walk it in the order of the primary key, or each step would sort the whole table.
    const KEY = "id, scope, operation";
    for (let last = ["", "", ""]; ; yield) {
      const rows = this.#db.all<{ scope: string; operation: string; id: string; at: number }>(
        `SELECT ${KEY}, created_at AS at FROM replays WHERE (${KEY}) > (?, ?, ?) ORDER BY ${KEY} LIMIT ${5 * BATCH_ROWS}`,
        ...last,
      );
      if (!rows.length) return;
      for (const { scope, operation, id, at } of rows) {
        last = [id, scope, operation];
        if (at < time && !this.#db.get("SELECT 1 FROM messages WHERE id = ? AND sender_id = ?", id, scope))
          this.#db.run(`DELETE FROM replays WHERE (${KEY}) = (?, ?, ?)`, ...last);
      }
    }
  }

  terminalAgentsUnseenSince(time: number): string[] {
    const sql = "SELECT id FROM agents WHERE kind = 'terminal' AND retired_at IS NULL AND seen_at < ?";
    return this.#db.all<{ id: string }>(sql, time).map(({ id }) => id);
  }

  /** Erases a retired agent's details, and keeps only what other agents' messages and threads need to name it. */
  blankAgent(id: string): void {
    this.#db.run("DELETE FROM former_sessions WHERE agent_id = ?", id);
    this.#db.run(
      "UPDATE agents SET cwd = '', project = '', session_id = NULL, model = NULL, effort = NULL, domain = NULL WHERE id = ?",
      id,
    );
  }

  /**
   * A deleted entry's words stay in the index, masked, until it is rewritten. Each step of this does a few pages of
   * that, and needs a write of its own. If it is cut short, the next one begins anew.
   */
  *rewriteIndex(): Generator<void> {
    if (!this.#db.get("SELECT 1 FROM ledger_progress WHERE has_remains")) return;
    // A merge that is under way has copied words that were deleted since.
    while (this.#merge(MERGE_PAGES)) yield;
    // A negative count begins a merge of everything, and a positive one goes on with it.
    this.#merge(-MERGE_PAGES);
    do yield;
    while (this.#merge(MERGE_PAGES));
    this.#db.run("UPDATE ledger_progress SET has_remains = 0");
  }

  /** Merges a few pages of the index, and returns whether there was anything to merge. */
  #merge(pages: number): boolean {
    const changes = () => this.#db.get<{ n: number }>("SELECT total_changes() AS n")?.n ?? 0;
    const before = changes();
    this.#db.run("INSERT INTO ledger_words (ledger_words, rank) VALUES ('merge', ?)", BigInt(pages));
    return changes() - before > 1;
  }
}
