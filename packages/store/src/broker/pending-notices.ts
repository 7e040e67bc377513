import type { Database } from "../database.ts";

const MAX_LINES = 64;

/** One line of a subscriber's next notice. Repeats of the same event share a line. */
export interface PendingNotice {
  /** What happened. It is empty in the line that counts the events for which there was no room. */
  summary: string;
  /** The detail of the latest occurrence. */
  detail: string;
  count: number;
}

/**
 * The events that subscribers have not read yet. Of a row's `count` occurrences, `told` are already in the notice
 * `notice_seq`, which may still be unread.
 */
export class PendingNotices {
  readonly #db: Database;
  readonly #now: () => number;

  constructor(db: Database, now: () => number) {
    this.#db = db;
    this.#now = now;
  }

  add(subscriberId: string, summary: string, detail: string): void {
    const known = this.unread(subscriberId);
    const fits = known.length < MAX_LINES || known.some((each) => each.summary === summary);
    this.#db.run(
      `INSERT INTO sightings (subscriber_id, summary, detail, count, told, first_at, last_at)
       VALUES (:subscriberId, :summary, :detail, 1, 0, :now, :now)
       ON CONFLICT DO UPDATE
       SET detail = :detail, count = count + 1, first_at = iif(count = told, :now, first_at), last_at = :now`,
      { subscriberId, summary: fits ? summary : "", detail: fits ? detail : "", now: this.#now() },
    );
  }

  /** Inside a write: drops the events that a notice has delivered, and returns the rest. */
  unread(subscriberId: string): PendingNotice[] {
    this.#db.run(
      `UPDATE sightings SET count = count - told, told = 0, notice_seq = NULL WHERE subscriber_id = ? AND told
       AND NOT EXISTS (SELECT 1 FROM messages WHERE seq = notice_seq AND receipt = 'in_flight')`,
      subscriberId,
    );
    this.#db.run("DELETE FROM sightings WHERE subscriber_id = ? AND count = 0", subscriberId);
    return this.#db.all(
      "SELECT summary, detail, count FROM sightings WHERE subscriber_id = ? ORDER BY rowid",
      subscriberId,
    );
  }

  /** Returns the subscriber's notice that is still waiting, if any. Call `unread` first. */
  waitingNotice(subscriberId: string): number | undefined {
    const sql = "SELECT notice_seq AS seq FROM sightings WHERE subscriber_id = ? AND told";
    return this.#db.get<{ seq: number }>(sql, subscriberId)?.seq;
  }

  markTold(subscriberId: string, noticeSeq: number): void {
    this.#db.run("UPDATE sightings SET told = count, notice_seq = ? WHERE subscriber_id = ?", noticeSeq, subscriberId);
  }

  /** Lists the subscribers that have events which are in no notice yet, with the times of the first and last. */
  untold(): { subscriberId: string; firstAt: number; lastAt: number }[] {
    return this.#db.all(
      `SELECT subscriber_id AS subscriberId, min(first_at) AS firstAt, max(last_at) AS lastAt
       FROM sightings WHERE count > told GROUP BY subscriber_id`,
    );
  }

  forgetBefore(time: number): void {
    this.#db.run("DELETE FROM sightings WHERE last_at < ?", time);
  }
}
