import { systemCode } from "@opal/core";
import { isCorruptionError } from "./damage.ts";
import type { SqliteFile } from "./database.ts";

type Row = unknown[];

interface Table {
  name: string;
  /** The columns to copy, quoted. The first is `rowid`, if the table has one. */
  columns: string[];
  /** The columns by which its rows are ordered in the file, quoted. */
  key: string[];
}

/** The broker's search index. It is made from the messages and posts, so it is emptied instead of salvaged. */
const INDEX_TABLES = ["ledger", "ledger_progress"];
const EMPTY_INDEX = `
  DELETE FROM ledger;
  INSERT INTO ledger_words (ledger_words) VALUES ('delete-all');
  UPDATE ledger_progress SET message = 0, post = 0;`;

/**
 * New rows are numbered this far past the last known row, because the other daemon or a linked machine may still know
 * the numbers of lost rows.
 */
const NUMBERING_GAP = 1_000_000;
const MAX_SKIPPED_ROWS = 2 ** 32;

/** A table that the damaged file no longer names gives a plain SQLITE_ERROR. */
const isUnreadable = (error: unknown) =>
  isCorruptionError(error) || /^SQLITE_(ERROR|TOOBIG|NOMEM)/.test(String(systemCode(error)));

function tablesOf(file: SqliteFile): Table[] {
  const tables = file.pragma("main.table_list") as { name: string; type: string; wr: number }[];
  return tables
    .filter(({ name, type }) => type === "table" && !name.startsWith("sqlite_"))
    .map(({ name, wr: hasNoRowid }) => {
      const described = file.pragma(`table_info("${name}")`) as { name: string; pk: number }[];
      const quoted = (columns: typeof described) => columns.map((column) => `"${column.name}"`);
      if (!hasNoRowid) return { name, columns: ["rowid", ...quoted(described)], key: ["rowid"] };
      const key = described.filter(({ pk }) => pk).sort((a, b) => a.pk - b.pk);
      return { name, columns: quoted(described), key: quoted(key) };
    });
}

/** Passes each row that can still be read to `take`, some of them twice. Returns whether the table had no damage. */
function readRows(damaged: SqliteFile, { name, columns, key }: Table, take: (row: Row) => void): boolean {
  let lastRowid = 0;
  function scan(clause: string): boolean {
    try {
      const rows = damaged.prepare(`SELECT ${columns} FROM "${name}" NOT INDEXED ${clause}`).raw().iterate();
      for (const row of rows as Iterable<Row>) {
        take(row);
        lastRowid = Number(row[0]);
      }
      return true;
    } catch (error) {
      if (!isUnreadable(error)) throw error;
      return false;
    }
  }
  if (scan(`ORDER BY ${key}`)) return true;
  // Skip each damaged range of rows, in steps that grow until a readable row is found.
  for (let stride = 1; key[0] === "rowid" && stride < MAX_SKIPPED_ROWS; ) {
    const before = lastRowid;
    if (scan(`WHERE rowid >= ${before + stride} ORDER BY rowid`)) break;
    stride = lastRowid > before ? 1 : Math.ceil(stride * 1.05);
  }
  scan(`ORDER BY ${key.map((column) => `${column} DESC`)}`);
  return false;
}

/** Copies a table's readable rows over those in `target`. Returns whether they were all of its rows. */
function copyRows(damaged: SqliteFile, target: SqliteFile, table: Table): boolean {
  const { name, columns } = table;
  const insert = target.prepare(`INSERT OR REPLACE INTO "${name}" (${columns}) VALUES (${columns.map(() => "?")})`);
  let refused = 0;
  const isWhole = readRows(damaged, table, (row) => {
    try {
      // SQLite does not notice when the last page of a long text has been zeroed.
      if (row.some((value) => typeof value === "string" && value.endsWith("\0"))) refused++;
      else insert.run(row);
    } catch (error) {
      if (!/^SQLITE_(CONSTRAINT|MISMATCH)/.test(String(systemCode(error)))) throw error;
      refused++;
    }
  });
  return isWhole && !refused;
}

/**
 * Salvages one table, and returns whether it was undamaged. An undamaged table replaces the backup's table entirely, so
 * that deleted rows stay deleted.
 */
function salvageTable(damaged: SqliteFile, target: SqliteFile, table: Table): boolean {
  target.exec(`SAVEPOINT whole; DELETE FROM "${table.name}"`);
  const isWhole = copyRows(damaged, target, table);
  if (!isWhole) {
    target.exec("ROLLBACK TO whole");
    copyRows(damaged, target, table);
  }
  target.exec("RELEASE whole");
  return isWhole;
}

/** Deletes the rows that refer to a lost one. Returns the names of their tables. */
function removeOrphans(target: SqliteFile): string[] {
  const affected: string[] = [];
  for (;;) {
    const orphan = target.prepare("SELECT * FROM pragma_foreign_key_check").get() as
      | { table: string; parent: string; fkid: number }
      | undefined;
    if (!orphan) return affected;
    const { table, parent, fkid } = orphan;
    const references = target.pragma(`foreign_key_list("${table}")`) as { id: number; from: string }[];
    const column = references.find(({ id }) => id === fkid)?.from;
    const parentKey = target.prepare("SELECT name FROM pragma_table_info(?) WHERE pk").pluck().get(parent);
    target.exec(
      `DELETE FROM "${table}" WHERE "${column}" NOT NULL AND "${column}" NOT IN (SELECT "${parentKey}" FROM "${parent}")`,
    );
    affected.push(table);
  }
}

function continueNumbering(target: SqliteFile): void {
  target.exec(`
    INSERT INTO sqlite_sequence SELECT name, 0 FROM sqlite_schema
      WHERE sql LIKE '%AUTOINCREMENT%' AND name NOT IN (SELECT name FROM sqlite_sequence);
    UPDATE sqlite_sequence SET seq = seq + ${NUMBERING_GAP} WHERE name != 'ledger'`);
}

/**
 * Puts what can be read of `damaged` into `target`, which is a backup or a new database of the same format.
 * Returns the names of the tables that may lack rows.
 */
export function salvage(damaged: SqliteFile | undefined, target: SqliteFile): string[] {
  target.pragma("foreign_keys = OFF");
  target.pragma("secure_delete = ON");
  return target.transaction(() => {
    const triggers = target.prepare("SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'").all() as {
      name: string;
      sql: string;
    }[];
    // Drop the triggers for now, because they would send every salvaged message to the linked machines again.
    for (const { name } of triggers) target.exec(`DROP TRIGGER "${name}"`);
    const tables = tablesOf(target);
    const incomplete = tables
      .filter(({ name }) => !INDEX_TABLES.includes(name))
      .filter((table) => !damaged || !salvageTable(damaged, target, table))
      .map(({ name }) => name);
    if (tables.some(({ name }) => INDEX_TABLES.includes(name))) target.exec(EMPTY_INDEX);
    const orphaned = removeOrphans(target);
    continueNumbering(target);
    for (const { sql } of triggers) target.exec(sql);
    return [...new Set([...incomplete, ...orphaned])].sort();
  })();
}
