import type { Database } from "../database.ts";

export type Observable = "turn_ended" | "permission_requested" | "file_written" | "file_collision";

interface NewSubscription {
  id: string;
  subscriberId: string;
  events: Observable[];
  /** The project to watch. Null matches everything, here and in the other filters. */
  project: string | null;
  agentId: string | null;
  path: string | null;
  once: boolean;
  expiresAt: number;
}

export interface SubscriptionRecord extends NewSubscription {
  subscriberName: string;
  agentName: string | null;
}

type Row = Omit<SubscriptionRecord, "events" | "once"> & { events: string; once: number };

/**
 * Turns a path pattern into SQLite's GLOB syntax. A relative pattern matches the end of a path, and so works in every
 * worktree.
 */
function globOf(pattern: string): string {
  const literal = pattern.replace(/^\.\//, "").replace(/[[?]/g, "[$&]");
  return /^[/*]/.test(literal) ? literal : `*/${literal}`;
}

export class Subscriptions {
  readonly #db: Database;
  readonly #now: () => number;

  constructor(db: Database, now: () => number) {
    this.#db = db;
    this.#now = now;
  }

  add(subscription: NewSubscription): void {
    const { events, once, path } = subscription;
    this.#db.run(
      `INSERT INTO subscriptions (id, subscriber_id, events, project, agent_id, path, path_glob, once, expires_at)
       VALUES (:id, :subscriberId, :events, :project, :agentId, :path, :glob, :once, :expiresAt)`,
      { ...subscription, events: JSON.stringify(events), once: Number(once), glob: path && globOf(path) },
    );
  }

  /** Lists the unexpired subscriptions, oldest first. With a `path`, it lists only those whose pattern matches. */
  live(path?: string): SubscriptionRecord[] {
    const rows = this.#db.all<Row>(
      `SELECT s.id, subscriber_id AS subscriberId, subscriber.name AS subscriberName, events, s.project,
         agent_id AS agentId, agent.name AS agentName, path, once, expires_at AS expiresAt
       FROM subscriptions s JOIN agents subscriber ON subscriber.id = subscriber_id LEFT JOIN agents agent ON agent.id = agent_id
       WHERE expires_at > ? AND subscriber.retired_at IS NULL AND agent.retired_at IS NULL AND coalesce(? GLOB path_glob, 1)
       ORDER BY s.rowid`,
      this.#now(),
      path,
    );
    return rows.map((row) => ({ ...row, events: JSON.parse(row.events), once: Boolean(row.once) }));
  }

  remove(id: string): void {
    this.#db.run("DELETE FROM subscriptions WHERE id = ?", id);
  }

  /** Deletes old subscriptions. A subscription that has not expired stays, however old it is. */
  forgetBefore(time: number): void {
    this.#db.run("DELETE FROM subscriptions WHERE expires_at < ?", time);
  }
}
