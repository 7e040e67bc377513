import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Env, OpalError, userHome } from "@opal/core";
import type { JsonObject } from "@opal/session/for-vendors";
import { Sqlite } from "@opal/store";

export function hermesHome(env: Env): string {
  if (env.HERMES_HOME) return resolve(env.HERMES_HOME);
  const root = join(userHome(env), ".hermes");
  const choice = join(root, "active_profile");
  const profile = existsSync(choice) ? readFileSync(choice, "utf8").trim() : "";
  return /^[\w-]+$/.test(profile) && profile !== "default" ? join(root, "profiles", profile) : root;
}

export const storePath = (env: Env) => join(hermesHome(env), "state.db");

/** Hermes's database, open for reading only. Its columns differ from version to version. */
export class Store {
  static readonly #open = new Map<string, Store>();
  readonly #sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement<unknown[], JsonObject>>();
  #messageColumns: unknown[] | undefined;

  /** A sync asks about every session in turn, so one connection serves until the caller next waits. */
  static at(path: string): Store {
    const store = Store.#open.get(path) ?? new Store(path);
    Store.#open.set(path, store);
    return store;
  }

  private constructor(path: string) {
    this.#sqlite = explained(path, () => new Sqlite(path, { readonly: true, fileMustExist: true }));
    queueMicrotask(() => {
      Store.#open.delete(path);
      this.#sqlite.close();
    });
  }

  all(sql: string, ...parameters: unknown[]): JsonObject[] {
    return explained(this.#sqlite.name, () => {
      const statement = this.#statements.get(sql) ?? this.#sqlite.prepare<unknown[], JsonObject>(sql);
      this.#statements.set(sql, statement);
      return statement.all(...parameters);
    });
  }

  /** The SQL for a column of `messages`, or for what stands in for it in a version that lacks it. */
  column(name: string, absent: string): string {
    this.#messageColumns ??= this.all("SELECT name FROM pragma_table_info('messages')").map((row) => row.name);
    return this.#messageColumns.includes(name) ? `coalesce(${name}, ${absent})` : absent;
  }
}

function explained<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    if (!(cause instanceof Sqlite.SqliteError)) throw cause;
    throw new OpalError("invalid_session", `${path} cannot be read as a store of Hermes: ${cause.message}.`, {
      hint: "It was not changed. See whether `hermes sessions list` can read it.",
      cause,
    });
  }
}
