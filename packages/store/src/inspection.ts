import { statSync } from "node:fs";
import { join } from "node:path";
import { migrations as bridge } from "./bridge/migrations.ts";
import { type ResidentRecord, Residents } from "./bridge/residents.ts";
import { Artifacts } from "./broker/artifacts.ts";
import { Hosts } from "./broker/hosts.ts";
import { migrations as broker } from "./broker/migrations.ts";
import { Tasks } from "./broker/tasks.ts";
import { backupOf, databaseExists } from "./damage.ts";
import { checkFile, Database, requireKnownVersion, toStorageError } from "./database.ts";
import { Sqlite } from "./sqlite.ts";
import { migrations as twins } from "./twins/store.ts";

export const FORMATS = { broker, bridge, twins };

export type DatabaseName = keyof typeof FORMATS;
export const databaseNames = Object.keys(FORMATS) as DatabaseName[];

/** Returns SQLite's version. Throws if its binding was built for another Node. */
export function sqliteVersion(): string {
  const memory = new Sqlite(":memory:");
  const version = memory.prepare("SELECT sqlite_version()").pluck().get();
  memory.close();
  return String(version);
}

/**
 * Checks one of the home's databases without changing it, even while its daemon runs. Throws if the database is damaged
 * or comes from a newer Opal.
 */
export function inspectDatabase(
  home: string,
  name: DatabaseName,
): { version: number; backedUpAt: Date | undefined } | undefined {
  const path = join(home, `${name}.db`);
  if (!databaseExists(path)) return undefined;
  // Check the version first, because this SQLite might mistake a newer Opal's tables for damage.
  const file = new Sqlite(path, { readonly: true });
  try {
    requireKnownVersion(file, FORMATS[name]);
  } catch (error) {
    throw toStorageError(path, error);
  } finally {
    file.close();
  }
  return { version: checkFile(path), backedUpAt: statSync(backupOf(path), { throwIfNoEntry: false })?.mtime };
}

/**
 * Runs read-only queries, whether or not the daemon is running. Returns undefined if the database does not exist yet.
 */
function read<Result>(home: string, name: DatabaseName, queries: (db: Database) => Result): Result | undefined {
  const path = join(home, `${name}.db`);
  if (!databaseExists(path)) return undefined;
  const db = new Database(path, FORMATS[name], { readonly: true });
  try {
    return db.read(() => queries(db));
  } finally {
    db.close();
  }
}

export function readBroker<Task extends { id: string; owner: { id: string } }, Result>(
  home: string,
  queries: (tables: { artifacts: Artifacts; hosts: Hosts; tasks: Tasks<Task> }) => Result,
): Result | undefined {
  return read(home, "broker", (db) =>
    queries({ artifacts: new Artifacts(db, Date.now), hosts: new Hosts(db), tasks: new Tasks(db, Date.now) }),
  );
}

export function readResidents<Settings>(home: string): ResidentRecord<Settings>[] {
  return read(home, "bridge", (db) => new Residents<Settings>(db).list()) ?? [];
}
