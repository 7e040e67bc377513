import type { Identity } from "@opal/core";
import type { Database } from "../database.ts";

export interface ThreadRecord {
  id: string;
  title: string;
  creatorId: string;
  creatorName: string;
  /** The latest reason given for a change to a thread that spans projects. */
  reason: string | null;
  lastSeq: number;
  /** The total size of the texts of the thread's posts. */
  bytes: number;
  activeAt: number;
  closedAt: number | null;
}

interface MemberRecord extends Identity {
  /** The last post that the member has acknowledged. */
  bookmark: number;
  /** The last post that the member was shown, and so the furthest that it can acknowledge. */
  shownSeq: number;
  /** The message that last alerted the member. */
  alertSeq: number | null;
}

const SELECT = `
  SELECT threads.id, title, creator_id AS creatorId, name AS creatorName, reason, last_seq AS lastSeq, bytes,
    active_at AS activeAt, closed_at AS closedAt
  FROM threads JOIN agents ON agents.id = creator_id`;
const VISIBLE = "(:member IS NULL OR threads.id IN (SELECT thread_id FROM thread_members WHERE agent_id = :member))";
const MEMBER = "thread_id = ? AND agent_id = ?";

/** The threads and their members. A null `member` argument matches every thread. */
export class Threads {
  readonly #db: Database;
  readonly #now: () => number;

  constructor(db: Database, now: () => number) {
    this.#db = db;
    this.#now = now;
  }

  create(id: string, title: string, creatorId: string): void {
    this.#db.run(
      "INSERT INTO threads (id, title, creator_id, created_at, active_at) VALUES (:id, :title, :creatorId, :now, :now)",
      { id, title, creatorId, now: this.#now() },
    );
  }

  /** Finds the threads that have this title, or whose id starts with it. */
  matching(member: string | null, ref: string): ThreadRecord[] {
    const sql = `${SELECT} WHERE ${VISIBLE} AND (title = :ref OR substr(threads.id, 1, length(:ref)) = :ref)`;
    return this.#db.all(sql, { member, ref });
  }

  /** Lists threads, the most recently active first. */
  list(member: string | null, withClosed: boolean): ThreadRecord[] {
    const sql = `${SELECT} WHERE ${VISIBLE} AND (:withClosed OR closed_at IS NULL) ORDER BY active_at DESC`;
    return this.#db.all(sql, { member, withClosed: Number(withClosed) });
  }

  totalBytes(): number {
    return this.#db.get<{ bytes: number }>("SELECT total(bytes) AS bytes FROM threads")?.bytes ?? 0;
  }

  close(id: string, reason: string | undefined): void {
    this.#db.run("UPDATE threads SET closed_at = ? WHERE id = ?", this.#now(), id);
    this.#touch(id, reason);
  }

  addMembers(id: string, agentIds: string[], reason: string | undefined): void {
    for (const agentId of agentIds)
      this.#db.run("INSERT OR IGNORE INTO thread_members (thread_id, agent_id) VALUES (?, ?)", id, agentId);
    this.#touch(id, reason);
  }

  /** Lists a thread's members, including those that have since been retired. */
  members(id: string): MemberRecord[] {
    return this.#db.all(
      `SELECT id, name, bookmark, shown_seq AS shownSeq, alert_seq AS alertSeq
       FROM thread_members JOIN agents ON id = agent_id WHERE thread_id = ? ORDER BY name`,
      id,
    );
  }

  noteShown(id: string, agentId: string, seq: number): void {
    this.#db.run(`UPDATE thread_members SET shown_seq = max(shown_seq, ?) WHERE ${MEMBER}`, seq, id, agentId);
  }

  /** Moves a bookmark forward only, so that a late or repeated acknowledgement does no harm. */
  moveBookmark(id: string, agentId: string, seq: number): void {
    this.#db.run(`UPDATE thread_members SET bookmark = max(bookmark, ?) WHERE ${MEMBER}`, seq, id, agentId);
  }

  noteAlert(id: string, agentId: string, messageSeq: number): void {
    this.#db.run(`UPDATE thread_members SET alert_seq = ? WHERE ${MEMBER}`, messageSeq, id, agentId);
  }

  #touch(id: string, reason: string | undefined): void {
    this.#db.run(
      "UPDATE threads SET active_at = ?, reason = coalesce(?, reason) WHERE id = ?",
      this.#now(),
      reason,
      id,
    );
  }
}
