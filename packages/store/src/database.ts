import { closeSync, existsSync, fsyncSync, linkSync, openSync, renameSync, rmSync } from "node:fs";
import { newId, OpalError, systemCode } from "@opal/core";
import { ChangeCounter } from "./change-counter.ts";
import { DamagedDatabase, databaseExists, formatBackupOf, isCorruptionError } from "./damage.ts";
import { Sqlite } from "./sqlite.ts";

const PAGES_PER_STEP = 100;

interface Write {
  change(): unknown;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** An open SQLite file, without the rules that `Database` adds. */
export type SqliteFile = Sqlite.Database;

/** Pass this as the path to get a database that is never written to disk. */
export const IN_MEMORY = ":memory:";

/** Opens a file that only its owner can read. SQLite gives the journal files the same mode. */
export function openPrivate(path: string, options?: Sqlite.Options): Sqlite.Database {
  // Open the file here only if it is new, because closing any descriptor of a file drops this process's locks on it.
  if (path !== IN_MEMORY && !existsSync(path)) closeSync(openSync(path, "a", 0o600));
  return new Sqlite(path, options);
}

/** Returns the file's format version. A file from a newer Opal is refused before anything is written to it. */
export function requireKnownVersion(file: Sqlite.Database, migrations: string[]): number {
  const version = file.pragma("user_version", { simple: true }) as number;
  if (version <= migrations.length) return version;
  throw new OpalError(
    "version_mismatch",
    `${file.name} has format version ${version}; this Opal knows versions up to ${migrations.length}.`,
    {
      hint: "Upgrade Opal. The file was not changed.",
    },
  );
}

export function toStorageError(path: string, cause: unknown): unknown {
  if (!(cause instanceof Sqlite.SqliteError)) return cause;
  if (isCorruptionError(cause)) return new DamagedDatabase(path, cause.message, cause);
  return new OpalError("storage_failed", `${path}: ${cause.message}`, {
    hint: "Nothing was stored. Check that the disk has free space.",
    cause,
  });
}

/** Checks a database's integrity without changing it. Returns its format version, or throws if it is damaged. */
export function checkFile(path: string): number {
  let file: Sqlite.Database | undefined;
  try {
    file = new Sqlite(path, { readonly: true });
    const verdict = String(file.pragma("integrity_check(1)", { simple: true }));
    if (verdict !== "ok") throw new DamagedDatabase(path, verdict.replace(/\s+/g, " "));
    return file.pragma("user_version", { simple: true }) as number;
  } catch (error) {
    throw toStorageError(path, error);
  } finally {
    file?.close();
  }
}

/** Writes what is committed in the database at `path` to a private file, which appears whole or not at all. */
function copyDatabase(path: string, target: string): void {
  const partial = `${target}.partial`;
  const descriptor = openSync(partial, "w", 0o600);
  try {
    const source = new Sqlite(path);
    try {
      source.prepare("VACUUM INTO ?").run(partial);
    } finally {
      source.close();
    }
    fsyncSync(descriptor);
    renameSync(partial, target);
  } finally {
    closeSync(descriptor);
    rmSync(partial, { force: true });
  }
}

/**
 * Opens a database in Opal's home. A new database gets its tables under a temporary name, so an empty file always means
 * damage.
 */
export function openHomeDatabase(path: string, migrations: string[]): Database {
  if (!databaseExists(path)) {
    const draft = `${path}.new-${newId()}`;
    try {
      new Database(draft, migrations).close();
      // If the disk filled up during the close, the tables are still in the journal.
      if (existsSync(`${draft}-wal`))
        throw new OpalError("storage_failed", `${path} could not be made.`, {
          hint: "Check that the disk has free space.",
        });
      publish(draft, path);
    } finally {
      for (const suffix of ["", "-wal", "-shm"]) rmSync(draft + suffix, { force: true });
    }
  }
  return new Database(path, migrations);
}

/** Gives the draft its final name, unless another process has created a file of that name meanwhile. */
function publish(draft: string, path: string): void {
  try {
    linkSync(draft, path);
  } catch (error) {
    // Some file systems have no hard links.
    if (systemCode(error) !== "EEXIST" && !existsSync(path)) renameSync(draft, path);
  }
}

/** Opens a database read-only. A file of an earlier format is copied into memory, so that it can be migrated there. */
function openToRead(path: string, migrations: string[]): Sqlite.Database {
  const file = new Sqlite(path, { readonly: true });
  let kept = false;
  try {
    const version = requireKnownVersion(file, migrations);
    kept = version === migrations.length;
    if (kept) return file;
    // Header bytes 18 and 19 ask for a write-ahead log, which a database in memory cannot have, so reset them.
    return new Sqlite(version ? file.serialize().fill(1, 18, 20) : IN_MEMORY);
  } catch (error) {
    throw toStorageError(path, error);
  } finally {
    if (!kept) file.close();
  }
}

/** One of Opal's databases. Nothing is acknowledged, or seen by a read, before it is on disk. */
export class Database {
  /** Advances with each commit that changed a row. */
  readonly changes = new ChangeCounter();
  /** Is called after each commit that changed a row. */
  onChange = () => {};
  readonly path: string;
  readonly #sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement>();
  /** Runs a change in a transaction, or in a savepoint if a transaction is already open. */
  readonly #atomically: (change: () => unknown) => unknown;
  #queue: Write[] = [];
  #erasesAlways = false;
  #changes: number | undefined;

  /** `migrations[n]` is the SQL that leads from format version n to n + 1. With `readonly` the file is never changed. */
  constructor(path: string, migrations: string[], { readonly = false } = {}) {
    this.path = path;
    this.#sqlite = readonly ? openToRead(path, migrations) : openPrivate(path);
    this.#atomically = this.#sqlite.transaction((change: () => unknown) => change()).immediate;
    try {
      if (!this.#sqlite.readonly) this.#migrate(migrations);
    } catch (error) {
      this.#sqlite.close();
      throw toStorageError(this.path, error);
    }
  }

  get<Row>(sql: string, ...parameters: unknown[]): Row | undefined {
    try {
      return this.#prepare(sql).get(...parameters) as Row | undefined;
    } catch (error) {
      throw isCorruptionError(error) ? toStorageError(this.path, error) : error;
    }
  }

  all<Row>(sql: string, ...parameters: unknown[]): Row[] {
    try {
      return this.#prepare(sql).all(...parameters) as Row[];
    } catch (error) {
      throw isCorruptionError(error) ? toStorageError(this.path, error) : error;
    }
  }

  iterate<Row>(sql: string, ...parameters: unknown[]): IterableIterator<Row> {
    return this.#prepare(sql).iterate(...parameters) as IterableIterator<Row>;
  }

  /** Runs a statement that changes rows. Call it only inside `write`. */
  run(sql: string, ...parameters: unknown[]): Sqlite.RunResult {
    if (!this.#sqlite.inTransaction) throw new Error("A change was made outside write().");
    return this.#prepare(sql).run(...parameters);
  }

  /**
   * Works like `run`, but zeroes the bytes that it frees. That is slower, so use it only for rows that hold secrets.
   */
  runErasing(sql: string, ...parameters: unknown[]): Sqlite.RunResult {
    if (this.#erasesAlways) return this.run(sql, ...parameters);
    this.#sqlite.pragma("secure_delete = ON");
    try {
      return this.run(sql, ...parameters);
    } finally {
      this.#sqlite.pragma("secure_delete = OFF");
    }
  }

  /** From now on every write zeroes the bytes that it frees. */
  eraseAlways(): void {
    this.#sqlite.pragma("secure_delete = ON");
    this.#erasesAlways = true;
  }

  /** Empties the journal, which holds the earlier versions of rows. */
  dropJournal(): void {
    this.#sqlite.pragma("wal_checkpoint(TRUNCATE)");
  }

  /** Returns unused pages to the file system. This rewrites the whole file, and blocks all other work meanwhile. */
  shrink(): void {
    try {
      this.#sqlite.exec("VACUUM");
    } catch (error) {
      throw toStorageError(this.path, error);
    }
    this.dropJournal();
  }

  /** Copies the database a few pages at a time, with other work in between. `onStep` may throw to cancel the copy. */
  async copyTo(target: string, onStep: () => void): Promise<void> {
    await this.#sqlite.backup(target, {
      progress() {
        onStep();
        return PAGES_PER_STEP;
      },
    });
  }

  /**
   * Applies `change` whole or not at all, and resolves once that is on disk.
   * Writes asked for at about the same time run in order and share one commit.
   */
  write<Result>(change: () => Result): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#queue.push({ change, resolve, reject }) === 1) setImmediate(() => this.#commit());
    });
  }

  /** Runs several queries against one state of the file, whatever other processes commit meanwhile. */
  read<Result>(queries: () => Result): Result {
    try {
      return this.#sqlite.transaction(queries).deferred();
    } catch (error) {
      throw toStorageError(this.path, error);
    }
  }

  close(): void {
    this.#commit();
    this.#sqlite.close();
  }

  #commit(): void {
    const batch = this.#queue;
    if (!batch.length) return;
    try {
      const replies: (() => void)[] = [];
      // A write may queue further writes. They are appended to this batch, and share its commit.
      this.#atomically(() => {
        for (const write of batch) replies.push(this.#attempt(write));
      });
      for (const reply of replies) reply();
      // Advance only if rows changed. A search also asks for a write, so a view would otherwise refresh for ever.
      const changes = this.get<{ n: number }>("SELECT total_changes() AS n")?.n;
      if (changes !== this.#changes) {
        this.changes.advance();
        this.onChange();
      }
      this.#changes = changes;
    } catch (error) {
      for (const { reject } of batch) reject(toStorageError(this.path, error));
    } finally {
      this.#queue = [];
    }
  }

  #attempt({ change, resolve, reject }: Write): () => void {
    try {
      const result = this.#atomically(change);
      return () => resolve(result);
    } catch (error) {
      // A full disk makes SQLite give up the whole transaction, with the writes before this one.
      if (!this.#sqlite.inTransaction) throw error;
      return () => reject(toStorageError(this.path, error));
    }
  }

  #migrate(migrations: string[]): void {
    const readVersion = () => requireKnownVersion(this.#sqlite, migrations);
    const version = readVersion();
    this.#sqlite.pragma("journal_mode = WAL");
    this.#sqlite.pragma("synchronous = FULL");
    // On macOS a plain fsync leaves the data in the disk's cache, where a power cut loses it.
    this.#sqlite.pragma("fullfsync = ON");
    // Keep SQLite's own cache small, since the operating system caches the file anyway.
    this.#sqlite.pragma("cache_size = -2000");
    if (version === migrations.length) return;
    this.#atomically(() => {
      // Read again: another process may have migrated it meanwhile.
      const present = readVersion();
      if (present > 0 && present < migrations.length && !this.#sqlite.memory)
        copyDatabase(this.path, formatBackupOf(this.path, present));
      for (const sql of migrations.slice(present)) this.#sqlite.exec(sql);
      this.#sqlite.pragma(`user_version = ${migrations.length}`);
    });
  }

  #prepare(sql: string): Sqlite.Statement {
    const statement = this.#statements.get(sql) ?? this.#sqlite.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}
