// Replaces better-sqlite3 inside a packed plugin, which may be installed under another Node or on another system. It
// uses Node's built-in SQLite where that is recent enough, behind the part of better-sqlite3's interface that the store
// needs.
import { createRequire } from "node:module";
import { SQLITE_PACKAGE } from "@opal/store";
import Native from "better-sqlite3";

type Row = Record<string, unknown>;

interface BuiltinDatabase {
  readonly isTransaction: boolean;
  exec(sql: string): void;
  prepare(sql: string): Record<"get" | "all" | "run" | "iterate", (...parameters: unknown[]) => unknown>;
  close(): void;
}

const BUSY_TIMEOUT_MS = 5000;
const CODES: Record<number, string> = { 5: "SQLITE_BUSY", 11: "SQLITE_CORRUPT", 26: "SQLITE_NOTADB" };

const load = createRequire(import.meta.url);

function withSqliteErrors<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const { errcode, message } = error as Error & { errcode?: number };
    throw errcode ? new Native.SqliteError(message, CODES[errcode & 0xff] ?? "SQLITE_ERROR") : error;
  }
}

function asBetterSqlite(db: BuiltinDatabase) {
  const exec = (sql: string) => withSqliteErrors(() => db.exec(sql));
  function prepare(sql: string) {
    const statement = withSqliteErrors(() => db.prepare(sql));
    const method =
      (name: keyof typeof statement) =>
      (...parameters: unknown[]) =>
        withSqliteErrors(() => statement[name](...parameters));
    return { get: method("get"), all: method("all"), run: method("run"), iterate: method("iterate") };
  }
  const transactional =
    (begin: string, work: (...parameters: unknown[]) => unknown) =>
    (...parameters: unknown[]) => {
      const nested = db.isTransaction;
      exec(nested ? "SAVEPOINT nested" : begin);
      try {
        const result = work(...parameters);
        exec(nested ? "RELEASE nested" : "COMMIT");
        return result;
      } catch (error) {
        if (db.isTransaction) exec(nested ? "ROLLBACK TO nested; RELEASE nested" : "ROLLBACK");
        throw error;
      }
    };
  return {
    exec,
    prepare,
    close: () => db.close(),
    get inTransaction() {
      return db.isTransaction;
    },
    pragma: (text: string) => Object.values((prepare(`PRAGMA ${text}`).get() as Row | undefined) ?? {})[0],
    transaction: (work: () => unknown) => ({
      immediate: transactional("BEGIN IMMEDIATE", work),
      deferred: transactional("BEGIN", work),
    }),
  };
}

function Sqlite(path: string, { timeout = BUSY_TIMEOUT_MS } = {}) {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  // These versions of Node have a built-in SQLite with `isTransaction` and `timeout`.
  if (major >= 24 || (major === 22 && minor >= 16)) {
    return asBetterSqlite(withSqliteErrors(() => new (load("node:sqlite").DatabaseSync)(path, { timeout })));
  }
  let nativeBinding: string;
  try {
    // The binding is named after its package, because loading another package's binding could crash this Node.
    nativeBinding = load(`./${SQLITE_PACKAGE}.node`);
  } catch (cause) {
    throw new Error("This plugin needs Node 22.16 or later, or the Node and the system that packed it", { cause });
  }
  return new Native(path, { timeout, nativeBinding });
}

export default Object.assign(Sqlite, { SqliteError: Native.SqliteError });
