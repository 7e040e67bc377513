import type { Database } from "../database.ts";

const KEPT_ENTRIES = 10_000;

interface NewEntry {
  agentId: string;
  /** The agent's project at the time. The agent may return in another project, which must not see this entry. */
  project: string;
  type: "turn_started" | "turn_ended" | "permission_requested" | "file_written";
  turnId: string | null;
  text: string;
}

type JournalEntry = Pick<NewEntry, "type" | "turnId" | "text"> & { seq: number; at: number };

const SELECT = `
  SELECT seq, at, type, turn_id AS turnId, text FROM journal_entries
  WHERE agent_id = :agentId AND project = coalesce(:project, project)`;

/** What each agent has done lately. */
export class Journals {
  readonly #db: Database;
  readonly #now: () => number;

  constructor(db: Database, now: () => number) {
    this.#db = db;
    this.#now = now;
  }

  add(entry: NewEntry): void {
    const { agentId } = entry;
    // Sequence numbers are counted apart from the entries, so that a purge does not change what a reader's position
    // means.
    this.#db.run(
      "INSERT INTO journals (agent_id, last_seq) VALUES (?, 1) ON CONFLICT DO UPDATE SET last_seq = last_seq + 1",
      agentId,
    );
    const seq = this.lastSeq(agentId);
    this.#db.run(
      `INSERT INTO journal_entries (agent_id, seq, project, type, turn_id, text, at)
       VALUES (:agentId, :seq, :project, :type, :turnId, :text, :at)`,
      { ...entry, seq, at: this.#now() },
    );
    this.#db.run("DELETE FROM journal_entries WHERE agent_id = ? AND seq <= ?", agentId, seq - KEPT_ENTRIES);
  }

  lastSeq(agentId: string): number {
    return this.#db.get<{ seq: number }>("SELECT last_seq AS seq FROM journals WHERE agent_id = ?", agentId)?.seq ?? 0;
  }

  /** Returns entries oldest first from `after`, or newest first without it. A null `project` matches every project. */
  page(agentId: string, project: string | null, after: number | undefined, limit: number): JournalEntry[] {
    const order = after === undefined ? "ORDER BY seq DESC" : "AND seq > :after ORDER BY seq";
    return this.#db.all(`${SELECT} ${order} LIMIT :limit`, { agentId, project, after, limit });
  }

  writersSince(path: string, time: number): string[] {
    const sql =
      "SELECT DISTINCT agent_id AS id FROM journal_entries WHERE type = 'file_written' AND text = ? AND at >= ?";
    return this.#db.all<{ id: string }>(sql, path, time).map(({ id }) => id);
  }

  /** Mutes a turn, so that no subscriber hears of it. */
  mute(agentId: string, turnId: string): void {
    this.#db.run("UPDATE journals SET muted_turn_id = ? WHERE agent_id = ?", turnId, agentId);
  }

  isMuted(agentId: string, turnId: string): boolean {
    return Boolean(this.#db.get("SELECT 1 FROM journals WHERE agent_id = ? AND muted_turn_id = ?", agentId, turnId));
  }

  forgetBefore(time: number): void {
    this.#db.run("DELETE FROM journal_entries WHERE at < ?", time);
  }
}
