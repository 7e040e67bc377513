import { join } from "node:path";
import { Backup } from "../backup.ts";
import { type Database, openHomeDatabase, type SqliteFile } from "../database.ts";
import { Replays } from "../replays.ts";
import { EventLog } from "./event-log.ts";
import { migrations } from "./migrations.ts";
import { Residents } from "./residents.ts";
import { Turns } from "./turns.ts";

export type BridgeStore<Settings> = ReturnType<typeof openBridgeStore<Settings>>;

/**
 * Updates the backup for the agents that were closed since it was made, which removes the secrets from their settings.
 */
function copyClosings(db: Database, backup: SqliteFile): void {
  const close = backup.prepare(
    "UPDATE agents SET settings = :settings, lodging = :lodging, closed_at = :closed_at WHERE key = :key",
  );
  for (const key of backup.prepare("SELECT key FROM agents WHERE closed_at IS NULL").pluck().all()) {
    const closed = db.get(
      "SELECT key, settings, lodging, closed_at FROM agents WHERE key = ? AND closed_at NOT NULL",
      key,
    );
    if (closed) close.run(closed);
  }
}

export function openBridgeStore<Settings>(home: string, now: () => number, retained: () => number) {
  const db = openHomeDatabase(join(home, "bridge.db"), migrations);
  const residents = new Residents<Settings>(db);
  const replays = new Replays(db, now);
  let backup: Backup | undefined;
  return {
    residents,
    turns: new Turns(db),
    events: new EventLog(db, now, retained),
    replays,
    /**
     * Deletes the replay records and closed agents from before `time`, and returns those agents' keys. Call it inside a
     * write.
     */
    forgetBefore(time: number): number[] {
      const old = db.all<{ key: number }>("SELECT key FROM agents WHERE closed_at < ? AND credential IS NULL", time);
      for (const { key } of old) residents.remove(key);
      replays.forgetBefore(time);
      return old.map(({ key }) => key);
    },
    changes: db.changes,
    write: <Result>(change: () => Result) => db.write(change),
    /** Erases the earlier versions of closed agents' rows, from the journal and from the backup. */
    dropJournal(): void {
      db.dropJournal();
      backup?.amend((file) => copyClosings(db, file));
    },
    /** Starts keeping a recent backup. Only the daemon may call this. */
    keepBackup(): Backup {
      backup = new Backup(db);
      return backup;
    },
    close: () => db.close(),
  };
}
