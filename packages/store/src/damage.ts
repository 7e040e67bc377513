import { existsSync, statSync } from "node:fs";
import { basename } from "node:path";
import { OpalError, systemCode } from "@opal/core";

/** SQLite takes a file that is shorter than its header for a new database. */
export const HEADER_BYTES = 100;

/** Where a daemon keeps the recent backup of its database. */
export const backupOf = (path: string) => `${path}.backup`;

/** Where a database is kept as it was in the format `version`, before it was migrated. */
export const formatBackupOf = (path: string, version: number) => `${path}.format-${version}`;

/** A database has lost some of its content, or all. */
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

/** Whether this error of SQLite's says that the file is damaged. */
export const showsDamage = (error: unknown) => /^SQLITE_(CORRUPT|NOTADB)/.test(String(systemCode(error)));

/** Whether a database of Opal's home has been made. Throws if it was, and has been emptied or removed since. */
export function hasBeenMade(path: string): boolean {
  // Looked for first: another process may be making the database, and it makes these after the file itself.
  const hasTraces = [backupOf(path), `${path}-wal`].some((trace) => existsSync(trace));
  const size = statSync(path, { throwIfNoEntry: false })?.size;
  if (size === undefined && hasTraces) throw new DamagedDatabase(path, "the file is missing");
  if (size !== undefined && size < HEADER_BYTES) throw new DamagedDatabase(path, "the file has been emptied");
  return size !== undefined;
}
