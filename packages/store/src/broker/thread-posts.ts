import type { Database } from "../database.ts";

interface NewPost {
  threadId: string;
  seq: number;
  authorId: string;
  kind: "note" | "history" | "action" | "blocker" | "decision";
  body: string;
  /** The ids of the members that the post alerted. */
  notified: string[];
  supersedes: number | null | undefined;
  reason: string | null | undefined;
}

export interface PostRecord extends NewPost {
  authorName: string;
  supersededBy: number | null;
  postedAt: number;
}

type Row = Omit<PostRecord, "notified"> & { notified: string };

const SELECT = `
  SELECT thread_id AS threadId, seq, author_id AS authorId, name AS authorName, thread_posts.kind, body, notified,
    supersedes, superseded_by AS supersededBy, reason, posted_at AS postedAt
  FROM thread_posts JOIN agents ON id = author_id`;
const AFTER = "thread_id = ? AND seq > ?";

const recordOf = (row: Row): PostRecord => ({ ...row, notified: JSON.parse(row.notified) });

export class ThreadPosts {
  readonly #db: Database;
  readonly #now: () => number;

  constructor(db: Database, now: () => number) {
    this.#db = db;
    this.#now = now;
  }

  add(post: NewPost): void {
    const row = { ...post, notified: JSON.stringify(post.notified), now: this.#now() };
    this.#db.run(
      `INSERT INTO thread_posts (thread_id, seq, author_id, kind, body, notified, supersedes, reason, posted_at)
       VALUES (:threadId, :seq, :authorId, :kind, :body, :notified, :supersedes, :reason, :now)`,
      row,
    );
    this.#db.run("UPDATE thread_posts SET superseded_by = :seq WHERE thread_id = :threadId AND seq = :supersedes", row);
    this.#db.run(
      "UPDATE threads SET last_seq = :seq, bytes = bytes + octet_length(:body), active_at = :now WHERE id = :threadId",
      row,
    );
  }

  at(threadId: string, seq: number): PostRecord | undefined {
    const row = this.#db.get<Row>(`${SELECT} WHERE thread_id = ? AND seq = ?`, threadId, seq);
    return row && recordOf(row);
  }

  /** Iterates oldest first. Nothing can be written until the iteration has ended. */
  *after(threadId: string, seq: number): Iterable<PostRecord> {
    for (const row of this.#db.iterate<Row>(`${SELECT} WHERE ${AFTER} ORDER BY seq`, threadId, seq))
      yield recordOf(row);
  }

  countAfter(threadId: string, seq: number, exceptAuthorId?: string): number {
    const sql = `SELECT count(*) AS n FROM thread_posts WHERE ${AFTER} AND author_id IS NOT ?`;
    return this.#db.get<{ n: number }>(sql, threadId, seq, exceptAuthorId)?.n ?? 0;
  }

  notifiesAfter(threadId: string, seq: number, agentId: string): boolean {
    const sql = `SELECT 1 FROM thread_posts WHERE ${AFTER} AND ? IN (SELECT value FROM json_each(notified))`;
    return Boolean(this.#db.get(sql, threadId, seq, agentId));
  }
}
