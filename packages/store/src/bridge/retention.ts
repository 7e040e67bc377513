import type { Database } from "../database.ts";

/** Old events are deleted in batches of this size. */
const STEP = 100;
/** Holds can keep at most this multiple of the retained events, so that a stuck reader cannot fill the disk. */
const MAX_HELD_FACTOR = 25;
const BETWEEN_POLLS_MS = 60_000;

interface Hold {
  cursor: number;
  until: number;
}

/** Limits the length of each log, but keeps the events that a slow reader has not read yet. */
export class Retention {
  readonly #db: Database;
  readonly #now: () => number;
  readonly #retained: () => number;
  readonly #holds = new Map<number, Set<Hold>>();

  constructor(db: Database, now: () => number, retained: () => number) {
    this.#db = db;
    this.#now = now;
    this.#retained = retained;
  }

  hold(key: number, cursor: number, forMs = Infinity): () => void {
    const holds = this.#live(key);
    const hold = { cursor, until: this.#now() + forMs };
    this.#holds.set(key, holds.add(hold));
    return () => holds.delete(hold);
  }

  pass(key: number, from: number, to: number): void {
    const holds = this.#live(key);
    const earlier = [...holds].find(({ cursor, until }) => cursor === from && until !== Infinity);
    if (earlier) holds.delete(earlier);
    this.hold(key, to, BETWEEN_POLLS_MS);
  }

  /** Deletes old events when a batch is due. Call this inside the write that added event `seq`. */
  grew(key: number, seq: number): void {
    if (seq % STEP) return;
    const retained = this.#retained();
    let last = seq - retained;
    if (last <= 0) return;
    for (const { cursor } of this.#live(key)) last = Math.min(last, cursor);
    this.#db.run(
      "DELETE FROM events WHERE agent_key = ? AND seq <= ?",
      key,
      Math.max(last, seq - retained * MAX_HELD_FACTOR),
    );
  }

  #live(key: number): Set<Hold> {
    const holds = this.#holds.get(key) ?? new Set();
    for (const hold of holds) if (hold.until < this.#now()) holds.delete(hold);
    return holds;
  }
}
