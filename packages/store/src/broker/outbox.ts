import type { Database } from "../database.ts";

/** A row of the outbox. A message is stored by reference, so that its text is kept once, and any other item as JSON. */
type Queued = { seq: number } & ({ messageSeq: number; item: null } | { messageSeq: null; item: string });

/** What has yet to reach each linked host, in order. Triggers fill it, in the commit that stores a message or its receipt. */
export class Outbox {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  add(hostId: string, item: object): void {
    this.#db.run("INSERT INTO outbox (host_id, item) VALUES (?, ?)", hostId, JSON.stringify(item));
  }

  after(hostId: string, seq: number, limit: number): Queued[] {
    const sql =
      "SELECT seq, message_seq AS messageSeq, item FROM outbox WHERE host_id = ? AND seq > ? ORDER BY seq LIMIT ?";
    return this.#db.all(sql, hostId, seq, limit);
  }

  /** How many messages past `seq` are still to go. */
  countMail(hostId: string, seq: number): number {
    const sql = `SELECT count(*) AS n FROM outbox JOIN messages ON messages.seq = message_seq
      WHERE host_id = ? AND outbox.seq > ? AND receipt = 'in_flight'`;
    return this.#db.get<{ n: number }>(sql, hostId, seq)?.n ?? 0;
  }

  removeThrough(hostId: string, seq: number): void {
    this.#db.run("DELETE FROM outbox WHERE host_id = ? AND seq <= ?", hostId, seq);
  }
}
