import { setTimeout as sleep } from "node:timers/promises";
import { systemCode } from "@opal/core";
import { Database, IN_MEMORY } from "../database.ts";
import { Replays } from "../replays.ts";

const migrations = [
  `CREATE TABLE records (
     position INTEGER PRIMARY KEY,
     collection TEXT NOT NULL,
     id TEXT NOT NULL,
     body TEXT NOT NULL,
     UNIQUE (collection, id)
   ) STRICT;
   CREATE INDEX records_in_order ON records (collection);

   CREATE TABLE events (
     version INTEGER PRIMARY KEY,
     schema_version INTEGER NOT NULL,
     at TEXT NOT NULL,
     body TEXT NOT NULL
   ) STRICT;
   CREATE TRIGGER events_stay BEFORE DELETE ON events BEGIN SELECT RAISE(ABORT, 'The audit is append-only.'); END;
   CREATE TRIGGER events_hold BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'The audit is append-only.'); END;

   CREATE TABLE replays (
     scope TEXT NOT NULL,
     operation TEXT NOT NULL,
     id TEXT NOT NULL,
     fingerprint BLOB NOT NULL,
     outcome TEXT NOT NULL,
     created_at INTEGER NOT NULL,
     PRIMARY KEY (scope, operation, id)
   ) STRICT;`,
];

const OPENING_ATTEMPTS = 100;

/** The current version of the state. It is read from the last audit event, so the two cannot disagree. */
export interface Head {
  version: number;
  schemaVersion: number;
  /** Null before the first change. */
  updatedAt: string | null;
}

const parseBody = ({ body }: { body: string }) => JSON.parse(body);

/** Stores one MCP App's state in one project. Each record is a row, so a commit writes only what it changes. */
export class AppStore {
  readonly db: Database;
  readonly replays: Replays;

  private constructor(path: string) {
    this.db = new Database(path, migrations);
    this.replays = new Replays(this.db, Date.now);
  }

  /** Makes a store in memory, for a project that has no state yet. */
  static empty(): AppStore {
    return new AppStore(IN_MEMORY);
  }

  static async open(path: string): Promise<AppStore> {
    for (let attempt = 1; ; attempt++) {
      try {
        return new AppStore(path);
      } catch (error) {
        // Processes that create the file at the same time collide when they switch it to WAL, and SQLite does not wait
        // there.
        if (attempt === OPENING_ATTEMPTS || !systemCode((error as Error).cause)?.startsWith("SQLITE_BUSY")) throw error;
        await sleep(10 + 40 * Math.random());
      }
    }
  }

  head(): Head | undefined {
    return this.db.get(
      "SELECT version, schema_version AS schemaVersion, at AS updatedAt FROM events ORDER BY version DESC LIMIT 1",
    );
  }

  /**
   * Appends an audit event, which makes its version the current one. Call it in the transaction that made the change.
   */
  advance({ version, schemaVersion, updatedAt }: Head, event: object): void {
    this.db.run("INSERT INTO events VALUES (?, ?, ?, ?)", version, schemaVersion, updatedAt, JSON.stringify(event));
  }

  events(afterVersion: number, limit: number): { afterVersion: number }[] {
    const sql = "SELECT body FROM events WHERE version > ? ORDER BY version LIMIT ?";
    return this.db.all<{ body: string }>(sql, afterVersion, limit).map(parseBody);
  }

  collections(): string[] {
    return this.db.all<{ name: string }>("SELECT DISTINCT collection AS name FROM records").map(({ name }) => name);
  }

  /** Lists a collection's records in the order in which they were first stored. */
  list(collection: string): { id: string }[] {
    const sql = "SELECT body FROM records WHERE collection = ? ORDER BY position";
    return this.db.all<{ body: string }>(sql, collection).map(parseBody);
  }

  find(collection: string, id: string): { id: string } | undefined {
    const row = this.db.get<{ body: string }>(
      "SELECT body FROM records WHERE collection = ? AND id = ?",
      collection,
      id,
    );
    return row && parseBody(row);
  }

  put(collection: string, record: { id: string }): void {
    this.db.run(
      "INSERT INTO records (collection, id, body) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET body = excluded.body",
      collection,
      record.id,
      JSON.stringify(record),
    );
  }

  remove(collection: string, id: string): void {
    this.db.runErasing("DELETE FROM records WHERE collection = ? AND id = ?", collection, id);
  }

  clear(): void {
    this.db.runErasing("DELETE FROM records");
  }
}
