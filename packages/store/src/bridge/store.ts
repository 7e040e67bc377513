import { join } from "node:path";
import { Backup } from "../backup.ts";
import { type Database, openHomeDatabase, type SqliteFile } from "../database.ts";
import { Replays } from "../replays.ts";
import { EventLog } from "./event-log.ts";
import { migrations } from "./migrations.ts";
import { Residents } from "./residents.ts";
import { Turns } from "./turns.ts";

export type BridgeStore<Settings> = ReturnType<typeof openBridgeStore<Settings>>;

/** Closes in the backup the agents that have been closed since it was made. Their settings lose their secrets with that. */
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
    /** Inside a write: forgets the calls made, and the agents closed, before that time. Returns those agents' keys. */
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
    /** For the daemon alone: starts to keep a recent backup. */
    keepBackup(): Backup {
      backup = new Backup(db);
      return backup;
    },
    close: () => db.close(),
  };
}
