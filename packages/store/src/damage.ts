import { existsSync, statSync } from "node:fs";
import { basename } from "node:path";
import { OpalError, systemCode } from "@opal/core";

/** SQLite takes a file that is shorter than its header for a new database. */
export const HEADER_BYTES = 100;

/** Where a daemon keeps the recent backup of its database. */
export const backupOf = (path: string) => `${path}.backup`;

/** Where the copy of a database is kept that was made before it was migrated from the format `version`. */
export const formatBackupOf = (path: string, version: number) => `${path}.format-${version}`;

/** The error for a database that has lost some or all of its content. */
export class DamagedDatabase extends OpalError {
  constructor(path: string, fault: string, cause?: unknown) {
    super("storage_failed", `${path}: ${fault}`, {
      hint: /^(broker|bridge|twins)\.db$/.test(basename(path))
        ? "Run `opal doctor --repair`. It restores what it can, and keeps the damaged file."
        : "Restore the file, or move it away to start afresh.",
      cause,
    });
  }
}

/** Whether a SQLite error means that the file is damaged. */
export const isCorruptionError = (error: unknown) => /^SQLITE_(CORRUPT|NOTADB)/.test(String(systemCode(error)));

/** Whether a database in Opal's home exists. Throws if it once did, and has since been emptied or removed. */
export function databaseExists(path: string): boolean {
  // Look for the backup and the journal first. Another process may be creating the database, and it creates those after
  // the main file.
  const hasCompanionFiles = [backupOf(path), `${path}-wal`].some((companion) => existsSync(companion));
  const size = statSync(path, { throwIfNoEntry: false })?.size;
  if (size === undefined && hasCompanionFiles) throw new DamagedDatabase(path, "the file is missing");
  if (size !== undefined && size < HEADER_BYTES) throw new DamagedDatabase(path, "the file has been emptied");
  return size !== undefined;
}
