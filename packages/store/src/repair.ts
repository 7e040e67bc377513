import {
  closeSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
} from "node:fs";
import { join } from "node:path";
import { backupOf, DamagedDatabase, formatBackupOf, HEADER_BYTES, isCorruptionError } from "./damage.ts";
import { checkFile, Database, openPrivate, type SqliteFile, toStorageError } from "./database.ts";
import { type DatabaseName, FORMATS } from "./inspection.ts";
import { salvage } from "./salvage.ts";

export interface Repair {
  /** Where the damaged file is now, unless it was missing. */
  kept: string | undefined;
  /** When the backup that filled the gaps was made, if there was an intact backup. */
  backedUpAt: Date | undefined;
  /** Whether the damaged file could be opened at all. */
  salvaged: boolean;
  /** The tables that may lack rows. */
  incomplete: string[];
}

/** SQLite reads nothing of a file that is shorter than its header says, so the missing pages are added as blank ones. */
function padToFullLength(path: string): void {
  const header = Buffer.alloc(HEADER_BYTES);
  const descriptor = openSync(path, "r");
  readSync(descriptor, header);
  closeSync(descriptor);
  const length = header.readUInt16BE(16) * header.readUInt32BE(28);
  if (header.toString("latin1").startsWith("SQLite format 3") && length > statSync(path).size)
    truncateSync(path, length);
}

/**
 * Opens a copy of the damaged file and its journal, because opening the original could change it. Returns undefined if
 * the file is missing or is not a database.
 */
function openDamagedCopy(
  path: string,
  copy: string,
  migrations: string[],
): { file: SqliteFile; version: number } | undefined {
  if (!existsSync(path)) return undefined;
  for (const suffix of ["", "-wal"]) if (existsSync(path + suffix)) copyFileSync(path + suffix, copy + suffix);
  padToFullLength(copy);
  const file = openPrivate(copy);
  try {
    // This setting makes SQLite use as much of a damaged list of tables as it can read.
    file.unsafeMode().pragma("writable_schema = ON");
    const version = file.pragma("user_version", { simple: true }) as number;
    if (version > 0 && version <= migrations.length) return { file, version };
  } catch (error) {
    if (!isCorruptionError(error)) throw error;
  }
  file.close();
  return undefined;
}

/** Finds the latest intact backup whose format is `version` or an earlier one. */
function findBackup(path: string, version: number): string | undefined {
  const earlier = Array.from({ length: version }, (_, index) => formatBackupOf(path, version - index));
  return [backupOf(path), ...earlier].find((backup) => {
    try {
      const found = existsSync(backup) ? checkFile(backup) : 0;
      return found > 0 && found <= version;
    } catch (error) {
      if (error instanceof DamagedDatabase) return false;
      throw error;
    }
  });
}

function rebuild(path: string, rebuilt: string, migrations: string[]): Omit<Repair, "kept"> {
  const damaged = openDamagedCopy(path, `${rebuilt}.damaged`, migrations);
  try {
    const version = damaged?.version ?? migrations.length;
    const backup = findBackup(path, version);
    if (backup) copyFileSync(backup, rebuilt);
    new Database(rebuilt, migrations.slice(0, version)).close();
    const target = openPrivate(rebuilt);
    try {
      // Without a write-ahead log, all that is committed is in the one file that will be moved into place.
      target.pragma("journal_mode = DELETE");
      target.pragma("synchronous = FULL");
      const incomplete = salvage(damaged?.file, target);
      return { backedUpAt: backup ? statSync(backup).mtime : undefined, salvaged: Boolean(damaged), incomplete };
    } finally {
      target.close();
    }
  } finally {
    damaged?.file.close();
  }
}

/** Moves the damaged file and its journal aside, and returns its new path if there was one. */
function setAside(path: string): string | undefined {
  const kept = `${path}.damaged-${new Date().toISOString().replace(/\D/g, "")}`;
  rmSync(`${path}-shm`, { force: true });
  for (const suffix of ["-wal", ""]) if (existsSync(path + suffix)) renameSync(path + suffix, kept + suffix);
  return existsSync(kept) ? kept : undefined;
}

/**
 * Replaces a damaged database with one that holds its readable rows, and the backup's where it has gaps.
 * No process may have the database open. If the repair fails, the damaged file stays as it is.
 */
export function repairDatabase(home: string, name: DatabaseName): Repair {
  const path = join(home, `${name}.db`);
  const workFolder = `${path}.repair`;
  const rebuilt = join(workFolder, "rebuilt");
  try {
    rmSync(workFolder, { recursive: true, force: true });
    mkdirSync(workFolder, { mode: 0o700 });
    const outcome = rebuild(path, rebuilt, FORMATS[name]);
    checkFile(rebuilt);
    const kept = setAside(path);
    renameSync(rebuilt, path);
    return { kept, ...outcome };
  } catch (error) {
    throw toStorageError(rebuilt, error);
  } finally {
    rmSync(workFolder, { recursive: true, force: true });
  }
}
