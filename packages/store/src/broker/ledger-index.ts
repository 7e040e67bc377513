import type { Database } from "../database.ts";
import type { LedgerRecord } from "./ledger.ts";
import { wordsOf } from "./words.ts";

/** How much one write indexes: a few milliseconds' worth, unless a single text is longer. */
const BATCH_ROWS = 64;
const BATCH_LENGTH = 16_384;
/** One step of a search looks at a block of keys, or at every entry of a word that has no more than `RARE`. */
const BLOCK = 32_768;
const RARE = 2048;

interface LedgerQuery {
  /** The id of the agent that searches, or null for the human. */
  viewer: string | null;
  /** The phrases that must all occur, each as a sequence of words. */
  phrases: string[][];
  fromId?: string | undefined;
  peerId?: string | undefined;
  threadId?: string | undefined;
  since?: number | undefined;
  until?: number | undefined;
  /** Limits the search to the entries before this key. */
  before?: number | undefined;
}

type Entry = Pick<LedgerRecord, "source" | "row"> & { key: number };
type Unindexed = Pick<LedgerRecord, "source" | "row" | "at" | "fromId" | "toId" | "threadId" | "body">;

const UNINDEXED_MESSAGES = `
  SELECT 'message' AS source, seq AS row, sent_at AS at, sender_id AS fromId, recipient_id AS toId, NULL AS threadId, body
  FROM messages WHERE seq > (SELECT message FROM ledger_progress) ORDER BY seq`;
const UNINDEXED_POSTS = `
  SELECT 'post' AS source, key AS row, posted_at AS at, author_id AS fromId, NULL AS toId, thread_id AS threadId, body
  FROM thread_posts WHERE key > (SELECT post FROM ledger_progress) ORDER BY key`;
const MATCHES = "SELECT rowid FROM ledger_words WHERE ledger_words MATCH ?";

/** A fact about an entry, indexed beside its words. No word has an underscore, so no text can claim one. */
const tag = (kind: "from" | "party" | "thread" | "block", value: string | number) =>
  `_${kind}_${String(value).replaceAll("-", "")}`;
const blockOf = (key: number) => Math.floor(key / BLOCK);

/**
 * The full-text index. It is updated shortly after messages and posts are stored, and numbers them in order of time.
 */
export class LedgerIndex {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Inside a write: indexes the next few messages and posts. Returns whether more may wait. */
  catchUp(): boolean {
    const { batch, more } = this.#nextBatch();
    const last = this.#db.get<{ key: number; at: number }>("SELECT key, at FROM ledger ORDER BY key DESC LIMIT 1");
    let time = last?.at ?? 0;
    const keys = batch.map(({ source, row, at }) => {
      // A clock that was set back must not put times out of the keys' order.
      time = Math.max(time, at);
      return Number(
        this.#db.run("INSERT INTO ledger (source, row, at) VALUES (?, ?, ?)", source, row, time).lastInsertRowid,
      );
    });
    for (const source of ["message", "post"]) {
      const row = batch.findLast((each) => each.source === source)?.row;
      if (row) this.#db.run(`UPDATE ledger_progress SET ${source} = ?`, row);
    }
    for (const [index, { fromId, toId, threadId, body }] of batch.entries()) {
      const key = keys[index] ?? 0;
      const audience = toId ? [tag("party", fromId), tag("party", toId)] : [tag("thread", threadId ?? "")];
      const words = [tag("block", blockOf(key)), tag("from", fromId), ...audience].concat(wordsOf(body));
      this.#db.run("INSERT INTO ledger_words (rowid, words) VALUES (?, ?)", BigInt(key), words.join(" "));
    }
    return more;
  }

  /** The matching entries, newest first, in steps of at most `limit`. Each step takes a bounded time, and may be empty. */
  *search(query: LedgerQuery, limit: number): Generator<Entry[]> {
    const { viewer, phrases, fromId, peerId, threadId, since = 0, until = Infinity, before = Infinity } = query;
    const filters = [
      viewer && [tag("party", viewer), ...this.#threadsOf(viewer)].join(" OR "),
      fromId && tag("from", fromId),
      peerId && tag("party", peerId),
      threadId && tag("thread", threadId),
    ].flatMap((filter) => (filter ? `(${filter})` : []));
    const clauses = [...phrases.map((phrase) => `"${phrase.join(" ")}"`), ...filters];
    // Common words that never occur together would make one query walk the whole index. A rare word or a block of keys
    // bounds the query.
    const bounded = [...new Set(phrases.flat())]
      .map((word) => `"${word}"`)
      .concat(filters)
      .some((each) => this.#isRare(each));
    const oldest = this.#firstKey(since);
    let newest = Math.min(before, this.#firstKey(until)) - 1;
    while (newest >= oldest) {
      const block = blockOf(newest);
      const entries = this.#db.all<Entry>(
        `SELECT key, source, row FROM (${MATCHES} AND rowid BETWEEN ? AND ? ORDER BY rowid DESC LIMIT ?) found
         JOIN ledger ON key = found.rowid ORDER BY key DESC`,
        (bounded ? clauses : [...clauses, tag("block", block)]).join(" AND "),
        ...[oldest, newest, limit].map(BigInt),
      );
      yield entries;
      newest = (entries[limit - 1]?.key ?? (bounded ? 0 : block * BLOCK)) - 1;
    }
  }

  #nextBatch(): { batch: Unindexed[]; more: boolean } {
    const messages = this.#db.iterate<Unindexed>(UNINDEXED_MESSAGES);
    const posts = this.#db.iterate<Unindexed>(UNINDEXED_POSTS);
    const batch: Unindexed[] = [];
    let message: Unindexed | undefined = messages.next().value;
    let post: Unindexed | undefined = posts.next().value;
    for (let length = 0; batch.length < BATCH_ROWS && length < BATCH_LENGTH; ) {
      const next = message && (!post || message.at <= post.at) ? message : post;
      if (!next) break;
      batch.push(next);
      length += next.body.length;
      if (next === message) message = messages.next().value;
      else post = posts.next().value;
    }
    for (const rows of [messages, posts]) rows.return?.();
    return { batch, more: Boolean(message ?? post) };
  }

  #threadsOf(agentId: string): string[] {
    const sql = "SELECT thread_id AS id FROM thread_members WHERE agent_id = ?";
    return this.#db.all<{ id: string }>(sql, agentId).map(({ id }) => tag("thread", id));
  }

  #isRare(clause: string): boolean {
    return !this.#db.get(`${MATCHES} LIMIT 1 OFFSET ${RARE}`, clause);
  }

  /** The key of the first entry written at `time` or later, or else one past the last. */
  #firstKey(time: number): number {
    const sql = `SELECT coalesce((SELECT key FROM ledger WHERE at >= ? ORDER BY at, key LIMIT 1), (SELECT max(key) + 1 FROM ledger)) AS key`;
    return this.#db.get<{ key: number | null }>(sql, time)?.key ?? 0;
  }
}
