import { once } from "node:events";
import { closeSync, existsSync, openSync, renameSync, rmSync, statfsSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { installedFile, OpalError } from "@opal/core";
import { backupOf, databaseExists } from "./damage.ts";
import { checkFile, type Database, openPrivate, type SqliteFile } from "./database.ts";

const MINUTE_MS = 60_000;
/** A larger database is copied less often. The delay is a minute for each this many bytes, and an hour at most. */
const BYTES_PER_MINUTE = 10e6;
/** A copy up to this size is checked in less time than it takes to start a thread. */
const SMALL_BYTES = 2 * 2 ** 20;
/** How long a daemon that is stopping waits for its last backup. */
const LAST_BACKUP_MS = 5000;

async function verifyIntegrity(path: string): Promise<void> {
  databaseExists(path);
  if (statSync(path).size <= SMALL_BYTES) return void checkFile(path);
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  await once(new Worker(installedFile("check-database.js"), { workerData: path }), "exit");
}

/**
 * Keeps a recent copy beside a daemon's database. A copy is made some time after a change, so an idle daemon makes
 * none. A new copy replaces the earlier one only after it has passed an integrity check.
 */
export class Backup {
  readonly #db: Database;
  readonly #path: string;
  readonly #partial: string;
  /**
   * Whether the backup lacks changes. It starts true, because an earlier daemon may have been killed before its backup.
   */
  #isBehind = true;
  #timer: NodeJS.Timeout | undefined;
  #copying: AbortController | undefined;
  #latest = Promise.resolve();
  #closed = false;

  constructor(db: Database) {
    this.#db = db;
    this.#path = backupOf(db.path);
    this.#partial = `${this.#path}.partial`;
    db.onChange = () => this.#noteChange();
    if (existsSync(this.#path)) this.#noteChange();
    else void this.renew();
  }

  /** Makes a copy now, if anything has changed. A failure is logged, and leaves the earlier backup in place. */
  renew(): Promise<void> {
    this.#latest = this.#latest.then(async () => {
      if (!this.#isBehind || this.#closed) return;
      clearTimeout(this.#timer);
      this.#timer = undefined;
      this.#isBehind = false;
      this.#copying = new AbortController();
      const { signal } = this.#copying;
      try {
        await this.#copy(signal);
      } catch (error) {
        this.#isBehind = true;
        if (!signal.aborted) console.error(`${this.#db.path} was not backed up: ${OpalError.from(error).message}`);
      }
    });
    return this.#latest;
  }

  /**
   * Edits the backup immediately, to remove data that must not stay on disk until the next copy. Freed bytes are
   * zeroed.
   */
  amend(change: (backup: SqliteFile) => void): void {
    this.#copying?.abort();
    this.#removePartial();
    this.#noteChange();
    if (!existsSync(this.#path)) return;
    try {
      const backup = openPrivate(this.#path);
      try {
        backup.pragma("secure_delete = ON");
        backup.transaction(change)(backup);
      } finally {
        backup.close();
      }
    } catch (error) {
      console.error(`${this.#path} could not be brought up to date: ${OpalError.from(error).message}`);
      void this.renew();
    }
  }

  /** Makes a last copy, if that does not take long. */
  async close(): Promise<void> {
    const giveUp = () => {
      this.#closed = true;
      clearTimeout(this.#timer);
      this.#copying?.abort();
    };
    const timer = setTimeout(giveUp, LAST_BACKUP_MS);
    await this.renew();
    clearTimeout(timer);
    giveUp();
  }

  #noteChange(): void {
    this.#isBehind = true;
    if (this.#timer || this.#closed) return;
    const size = statSync(this.#db.path, { throwIfNoEntry: false })?.size ?? 0;
    const minutes = Math.min(60, Math.max(1, size / BYTES_PER_MINUTE));
    this.#timer = setTimeout(() => this.renew(), minutes * MINUTE_MS).unref();
  }

  async #copy(signal: AbortSignal): Promise<void> {
    const { bavail, bsize } = statfsSync(this.#db.path);
    if (bavail * bsize < 2 * statSync(this.#db.path).size) throw new Error("The disk has too little room.");
    try {
      this.#removePartial();
      await this.#writePartial(signal);
      signal.throwIfAborted();
      // Turn the write-ahead log off, so that the backup is a single file.
      const copy = openPrivate(this.#partial);
      try {
        copy.pragma("journal_mode = DELETE");
      } finally {
        copy.close();
      }
      await verifyIntegrity(this.#partial);
      signal.throwIfAborted();
      renameSync(this.#partial, this.#path);
    } finally {
      this.#removePartial();
    }
  }

  async #writePartial(signal: AbortSignal): Promise<void> {
    closeSync(openSync(this.#partial, "wx", 0o600));
    const file = await open(this.#partial, "r+");
    let isFlushing = false;
    const flushed = () => {
      isFlushing = false;
    };
    try {
      signal.throwIfAborted();
      await this.#db.copyTo(this.#partial, () => {
        signal.throwIfAborted();
        // SQLite's last step waits until the whole copy is on disk. Flushing in the background keeps that wait short.
        if (!isFlushing) file.datasync().then(flushed, flushed);
        isFlushing = true;
      });
    } finally {
      await file.close();
    }
  }

  #removePartial(): void {
    for (const suffix of ["", "-journal", "-wal", "-shm"]) rmSync(this.#partial + suffix, { force: true });
  }
}
