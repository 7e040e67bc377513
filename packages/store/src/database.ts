import { closeSync, existsSync, fsyncSync, linkSync, openSync, renameSync, rmSync } from "node:fs";
import { newId, OpalError, systemCode } from "@opal/core";
import { ChangeCounter } from "./change-counter.ts";
import { DamagedDatabase, formatBackupOf, hasBeenMade, showsDamage } from "./damage.ts";
import { Sqlite } from "./sqlite.ts";

const PAGES_PER_STEP = 100;

interface Write {
  change(): unknown;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** An open SQLite file, without the rules that `Database` adds. */
export type SqliteFile = Sqlite.Database;

/** In place of a path: a database that leaves no trace. */
export const IN_MEMORY = ":memory:";

/** Opens a file that only its owner can read. SQLite gives the journal files the same mode. */
export function openPrivate(path: string, options?: Sqlite.Options): Sqlite.Database {
  // Only when it is new: closing any descriptor of a file drops this process's locks on it.
  if (path !== IN_MEMORY && !existsSync(path)) closeSync(openSync(path, "a", 0o600));
  return new Sqlite(path, options);
}

/** The file's format version. One from a newer Opal is refused before anything is written. */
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

export function explain(path: string, cause: unknown): unknown {
  if (!(cause instanceof Sqlite.SqliteError)) return cause;
  if (showsDamage(cause)) return new DamagedDatabase(path, cause.message, cause);
  return new OpalError("storage_failed", `${path}: ${cause.message}`, {
    hint: "Nothing was stored. See that the disk has room.",
    cause,
  });
}

/** Reads a database through, and changes nothing. Returns its format version, or throws if it is damaged. */
export function checkFile(path: string): number {
  let file: Sqlite.Database | undefined;
  try {
    file = new Sqlite(path, { readonly: true });
    const verdict = String(file.pragma("integrity_check(1)", { simple: true }));
    if (verdict !== "ok") throw new DamagedDatabase(path, verdict.replace(/\s+/g, " "));
    return file.pragma("user_version", { simple: true }) as number;
  } catch (error) {
    throw explain(path, error);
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

/** Opens a database of Opal's home. A new one appears with its tables in it, so an empty file is always a damaged one. */
export function openHomeDatabase(path: string, migrations: string[]): Database {
  if (!hasBeenMade(path)) {
    const draft = `${path}.new-${newId()}`;
    try {
      new Database(draft, migrations).close();
      // If the disk filled up during the close, the tables are still in the journal.
      if (existsSync(`${draft}-wal`))
        throw new OpalError("storage_failed", `${path} could not be made.`, { hint: "See that the disk has room." });
      publish(draft, path);
    } finally {
      for (const suffix of ["", "-wal", "-shm"]) rmSync(draft + suffix, { force: true });
    }
  }
  return new Database(path, migrations);
}

/** Gives a new file its name, unless another process has made a file of that name meanwhile. */
function publish(draft: string, path: string): void {
  try {
    linkSync(draft, path);
  } catch (error) {
    // Some file systems have no hard links.
    if (systemCode(error) !== "EEXIST" && !existsSync(path)) renameSync(draft, path);
  }
}

/** A file of an earlier format is copied into memory, and can be migrated there. */
function openToRead(path: string, migrations: string[]): Sqlite.Database {
  const file = new Sqlite(path, { readonly: true });
  let kept = false;
  try {
    const version = requireKnownVersion(file, migrations);
    kept = version === migrations.length;
    if (kept) return file;
    // These two bytes ask for a journal file, which a database in memory cannot have.
    return new Sqlite(version ? file.serialize().fill(1, 18, 20) : IN_MEMORY);
  } catch (error) {
    throw explain(path, error);
  } finally {
    if (!kept) file.close();
  }
}

/** One of Opal's databases. Nothing is acknowledged, or seen by a read, before it is on disk. */
export class Database {
  /** Advances with each commit that changed a row. */
  readonly changes = new ChangeCounter();
  /** Called after each commit that changed a row. */
  onChange = () => {};
  readonly path: string;
  readonly #sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement>();
  /** A transaction, or a savepoint when called inside one. */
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
      throw explain(this.path, error);
    }
  }

  get<Row>(sql: string, ...parameters: unknown[]): Row | undefined {
    try {
      return this.#prepare(sql).get(...parameters) as Row | undefined;
    } catch (error) {
      throw showsDamage(error) ? explain(this.path, error) : error;
    }
  }

  all<Row>(sql: string, ...parameters: unknown[]): Row[] {
    try {
      return this.#prepare(sql).all(...parameters) as Row[];
    } catch (error) {
      throw showsDamage(error) ? explain(this.path, error) : error;
    }
  }

  iterate<Row>(sql: string, ...parameters: unknown[]): IterableIterator<Row> {
    return this.#prepare(sql).iterate(...parameters) as IterableIterator<Row>;
  }

  /** Only inside `write`. */
  run(sql: string, ...parameters: unknown[]): Sqlite.RunResult {
    if (!this.#sqlite.inTransaction) throw new Error("A change was made outside write().");
    return this.#prepare(sql).run(...parameters);
  }

  /** As `run`, for rows that hold secrets: the bytes that it frees are zeroed, which would slow the other writes. */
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

  /** Gives the pages that hold nothing back to the disk. It rewrites the file, and everything waits meanwhile. */
  shrink(): void {
    try {
      this.#sqlite.exec("VACUUM");
    } catch (error) {
      throw explain(this.path, error);
    }
    this.dropJournal();
  }

  /** Copies the database a few pages at a time, with other work in between. `onStep` may throw, to give the copy up. */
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
      throw explain(this.path, error);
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
      // The batch grows by the writes that are asked for inside it.
      this.#atomically(() => {
        for (const write of batch) replies.push(this.#attempt(write));
      });
      for (const reply of replies) reply();
      // Or a view that searches at each edition, and so asks for a write, would never come to rest.
      const changes = this.get<{ n: number }>("SELECT total_changes() AS n")?.n;
      if (changes !== this.#changes) {
        this.changes.advance();
        this.onChange();
      }
      this.#changes = changes;
    } catch (error) {
      for (const { reject } of batch) reject(explain(this.path, error));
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
      return () => reject(explain(this.path, error));
    }
  }

  #migrate(migrations: string[]): void {
    const readVersion = () => requireKnownVersion(this.#sqlite, migrations);
    const version = readVersion();
    this.#sqlite.pragma("journal_mode = WAL");
    this.#sqlite.pragma("synchronous = FULL");
    // On macOS a plain fsync leaves the data in the disk's cache, where a power cut loses it.
    this.#sqlite.pragma("fullfsync = ON");
    // The system caches the file anyway.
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
