import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Database } from "../src/database.ts";
import { tryLock } from "../src/index.ts";

const FIRST = "CREATE TABLE notes (text TEXT NOT NULL)";

function scratchFile() {
  const folder = mkdtempSync(join(tmpdir(), "opal-store-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, "test.db");
}

const add = (db, text) => db.run("INSERT INTO notes (text) VALUES (?)", text);

test("a write that fails leaves nothing behind, and spares those that share its commit", async () => {
  const path = scratchFile();
  const db = new Database(path, [FIRST]);
  const writes = [
    db.write(() => add(db, "a")),
    db.write(() => add(db, "b") && add(db, null)),
    db.write(() => add(db, "c")),
  ];
  expect(db.all("SELECT text FROM notes")).toEqual([]);

  expect((await Promise.allSettled(writes)).map(({ status }) => status)).toEqual([
    "fulfilled",
    "rejected",
    "fulfilled",
  ]);
  expect(db.all("SELECT text FROM notes")).toEqual([{ text: "a" }, { text: "c" }]);
  expect([path, `${path}-wal`].map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600]);
});

test("an older file is migrated with its rows, all the way or not at all", async () => {
  const path = scratchFile();
  const old = new Database(path, [FIRST]);
  await old.write(() => add(old, "kept"));
  old.close();
  const second = "ALTER TABLE notes ADD COLUMN done INTEGER DEFAULT 0";

  expect(() => new Database(path, [FIRST, second, "NOT SQL"])).toThrow(/syntax error/);
  expect(new Database(path, [FIRST, second]).all("SELECT * FROM notes")).toEqual([{ text: "kept", done: 0 }]);
  expect(statSync(`${path}.format-1`).mode & 0o777).toBe(0o600);
  expect(new Database(`${path}.format-1`, [FIRST]).all("SELECT * FROM notes")).toEqual([{ text: "kept" }]);
});

test("a newer file, or one that is no database, is refused untouched", () => {
  const path = scratchFile();
  new Database(path, [FIRST, "CREATE TABLE more (a)"]).close();
  const bytes = readFileSync(path);
  expect(() => new Database(path, [FIRST])).toThrow(expect.objectContaining({ code: "version_mismatch" }));
  expect(readFileSync(path).equals(bytes)).toBe(true);

  writeFileSync(path, "My shopping list".repeat(20));
  expect(() => new Database(path, [FIRST])).toThrow(
    expect.objectContaining({ code: "storage_failed", message: expect.stringContaining(path) }),
  );
  expect(readFileSync(path, "utf8")).toBe("My shopping list".repeat(20));
});

test("a lock has one holder at a time", () => {
  const path = scratchFile();
  const release = tryLock(path);
  expect(tryLock(path)).toBeUndefined();
  release();
  expect(tryLock(path)).toBeTypeOf("function");
});

test("a reader sees an older file as migrated, and leaves it as it is", async () => {
  const path = scratchFile();
  const old = new Database(path, [FIRST]);
  await old.write(() => add(old, "kept"));
  old.close();
  const before = readFileSync(path);
  const reader = new Database(path, [FIRST, "ALTER TABLE notes ADD stars DEFAULT 2"], { readonly: true });
  expect(reader.all("SELECT * FROM notes")).toEqual([{ text: "kept", stars: 2 }]);
  reader.close();
  expect(readFileSync(path).equals(before)).toBe(true);
});
