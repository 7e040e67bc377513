import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { median } from "./benchmark.ts";

/** The median time in ms of one fsynced SQLite commit of 500 bytes on this disk. No durable write can be faster. */
export function commitTime(folder: string): number {
  const db = new Sqlite(join(folder, "floor.db"));
  db.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS rows (body TEXT)");
  const insert = db.prepare("INSERT INTO rows VALUES (?)");
  const times = Array.from({ length: 1000 }, () => {
    const start = performance.now();
    insert.run("x".repeat(500));
    return performance.now() - start;
  });
  db.close();
  return median(times);
}
