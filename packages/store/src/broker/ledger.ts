import type { Database } from "../database.ts";

/** A message or a thread's post. */
export interface LedgerRecord {
  source: "message" | "post";
  /** The entry's row in the table of messages or of posts. */
  row: number;
  kind: string;
  fromId: string;
  fromName: string;
  at: number;
  body: string;
  messageId: string | null;
  toId: string | null;
  toName: string | null;
  threadId: string | null;
  threadTitle: string | null;
  postSeq: number | null;
  supersededBy: number | null;
}

// `:viewer` is null for the human. Only its sender can see a withdrawn message.
const MESSAGES = `
  SELECT 'message' AS source, seq AS row, messages.kind, sender_id AS fromId, sender.name AS fromName, sent_at AS at, body,
    messages.id AS messageId, recipient_id AS toId, recipient.name AS toName,
    NULL AS threadId, NULL AS threadTitle, NULL AS postSeq, NULL AS supersededBy
  FROM messages JOIN agents sender ON sender.id = sender_id JOIN agents recipient ON recipient.id = recipient_id
  WHERE (:viewer IS NULL OR sender_id = :viewer OR (recipient_id = :viewer AND receipt != 'cancelled'))`;
const POSTS = `
  SELECT 'post' AS source, key AS row, thread_posts.kind, author_id AS fromId, author.name AS fromName, posted_at AS at, body,
    NULL AS messageId, NULL AS toId, NULL AS toName,
    thread_id AS threadId, title AS threadTitle, seq AS postSeq, superseded_by AS supersededBy
  FROM thread_posts JOIN agents author ON author.id = author_id JOIN threads ON threads.id = thread_id
  WHERE (:viewer IS NULL OR EXISTS (SELECT 1 FROM thread_members WHERE thread_id = threads.id AND agent_id = :viewer))`;

/** Reads messages and posts that a `viewer` may see. The viewer is an agent's id, or null for the human. */
export class Ledger {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  byRow(viewer: string | null, source: string, row: number): LedgerRecord | undefined {
    return this.#db.get(source === "post" ? `${POSTS} AND key = :row` : `${MESSAGES} AND seq = :row`, { viewer, row });
  }

  /** Returns at most two messages, which is enough to tell that different senders chose the same id. */
  byMessageId(viewer: string | null, id: string): LedgerRecord[] {
    return this.#db.all(`${MESSAGES} AND messages.id = :id LIMIT 2`, { viewer, id });
  }

  /** The id of the agent that has this name or id, or else had it last. */
  authorIdFor(ref: string): string | undefined {
    const sql = "SELECT id FROM agents WHERE ? IN (name, id) ORDER BY retired_at DESC NULLS FIRST";
    return this.#db.get<{ id: string }>(sql, ref)?.id;
  }
}
