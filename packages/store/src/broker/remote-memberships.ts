import type { Database } from "../database.ts";

/** Says that an agent is a member of a thread, or owns a task, that another broker holds. */
export interface RemoteMembership {
  agentId: string;
  kind: "thread" | "task";
  id: string;
  title: string;
  closed: number;
}

/**
 * How long a new task survives a list that lacks it. The list may have been made before the task, and arrive after it.
 */
const GRACE_MS = 60_000;

/** Where to find the threads and tasks that linked hosts hold for this broker's agents. */
export class RemoteMemberships {
  readonly #db: Database;
  readonly #now: () => number;

  constructor(db: Database, now: () => number) {
    this.#db = db;
    this.#now = now;
  }

  /** Lists the threads and tasks that this broker holds for a linked host's agents. */
  heldFor(hostId: string): RemoteMembership[] {
    return this.#db.all(
      `SELECT agent_id AS agentId, 'thread' AS kind, threads.id, title, closed_at IS NOT NULL AS closed
       FROM agents JOIN thread_members ON agent_id = agents.id JOIN threads ON threads.id = thread_id
       WHERE host_id = :hostId AND retired_at IS NULL
       UNION ALL
       SELECT owner_id, 'task', tasks.id, '', 0 FROM agents JOIN tasks ON owner_id = agents.id
       WHERE host_id = :hostId AND retired_at IS NULL`,
      { hostId },
    );
  }

  /** Lists what linked hosts hold for one agent or, with null, for all. */
  of(agentId: string | null, kind: RemoteMembership["kind"]): (RemoteMembership & { hostId: string })[] {
    const sql =
      "SELECT agent_id AS agentId, kind, id, title, closed, host_id AS hostId FROM stakes WHERE agent_id = coalesce(?, agent_id) AND kind = ?";
    return this.#db.all(sql, agentId, kind);
  }

  add(hostId: string, stake: RemoteMembership): void {
    const sql = "INSERT OR REPLACE INTO stakes VALUES (:agentId, :kind, :id, :hostId, :title, :closed, :now)";
    this.#db.run(sql, { ...stake, hostId, now: this.#now() });
  }

  replace(hostId: string, stakes: RemoteMembership[]): void {
    this.#db.run(
      "DELETE FROM stakes WHERE host_id = ? AND (kind = 'thread' OR seen_at < ?)",
      hostId,
      this.#now() - GRACE_MS,
    );
    for (const stake of stakes) this.add(hostId, stake);
  }
}
