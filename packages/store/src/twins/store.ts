import { join } from "node:path";
import { type Database, openHomeDatabase } from "../database.ts";

/** The translator's format versions. A released entry never changes; a change is a new entry. */
export const migrations = [
  `
  CREATE TABLE conversations (key INTEGER PRIMARY KEY AUTOINCREMENT, state TEXT NOT NULL) STRICT;

  CREATE TABLE files (
    path TEXT PRIMARY KEY,
    agent TEXT NOT NULL,
    session_id TEXT NOT NULL,
    conversation_key INTEGER REFERENCES conversations ON DELETE CASCADE,
    size INTEGER NOT NULL,
    mtime_ms REAL NOT NULL,
    cwd TEXT,
    name TEXT,
    standing TEXT NOT NULL
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX files_by_session ON files (session_id);
  CREATE INDEX files_by_conversation ON files (conversation_key);
  `,
];

/** What was last known of a session's file: enough to tell, without opening it, that there is nothing to do. */
export interface FileRecord {
  path: string;
  agent: string;
  id: string;
  key: number | null;
  size: number;
  mtimeMs: number;
  cwd: string | null;
  name: string | null;
  /** `passive` files get no twin until they change; `unlinked` ones have only been looked at. */
  standing: "settled" | "unsettled" | "passive" | "empty" | "unlinked";
}

const SELECT =
  "SELECT path, agent, session_id AS id, conversation_key AS key, size, mtime_ms AS mtimeMs, cwd, name, standing FROM files";

/** Records which sessions are one conversation. `State` is what the translator keeps about each conversation. */
export class TwinStore<State> {
  readonly #db: Database;

  constructor(home: string) {
    this.#db = openHomeDatabase(join(home, "twins.db"), migrations);
  }

  files(): FileRecord[] {
    return this.#db.all(SELECT);
  }

  /** The file at this path, and those that hold a session of this id. */
  filesLike(path: string, id: string): FileRecord[] {
    return this.#db.all(`${SELECT} WHERE path = ? OR session_id = ?`, path, id);
  }

  keys(): number[] {
    return this.#db.all<{ key: number }>("SELECT key FROM conversations").map(({ key }) => key);
  }

  state(key: number): State | undefined {
    const row = this.#db.get<{ state: string }>("SELECT state FROM conversations WHERE key = ?", key);
    return row && JSON.parse(row.state);
  }

  write<Result>(change: () => Result): Promise<Result> {
    return this.#db.write(change);
  }

  /**
   * Replaces a conversation and its files, and returns its key. A conversation without files is deleted. Call it inside
   * `write`.
   */
  put(known: number | undefined, state: State, files: Omit<FileRecord, "key">[]): number {
    if (known !== undefined) this.#db.run("DELETE FROM conversations WHERE key = ?", known);
    if (!files.length) return known ?? 0;
    const key = Number(
      this.#db.run("INSERT INTO conversations VALUES (?, ?)", known, JSON.stringify(state)).lastInsertRowid,
    );
    for (const file of files) this.#putFile({ ...file, key }, "REPLACE");
    return key;
  }

  /** Records a file that belongs to no conversation, unless it has joined one meanwhile. Call it inside `write`. */
  note(file: Omit<FileRecord, "key">): void {
    this.forget(file.path);
    this.#putFile({ ...file, key: null }, "IGNORE");
  }

  /** Deletes the record of a file that belongs to no conversation. Call it inside `write`. */
  forget(path: string): void {
    this.#db.run("DELETE FROM files WHERE path = ? AND conversation_key IS NULL", path);
  }

  close(): void {
    this.#db.close();
  }

  #putFile(file: FileRecord, onConflict: "REPLACE" | "IGNORE"): void {
    this.#db.run(
      `INSERT OR ${onConflict} INTO files VALUES (:path, :agent, :id, :key, :size, :mtimeMs, :cwd, :name, :standing)`,
      file,
    );
  }
}
