// Stands in for Hermes: its tables, and `hermes sessions import`, both as its published source describes them.
import { randomBytes } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";

const EARLY = `
  CREATE TABLE IF NOT EXISTS sessions (id TEXT PRIMARY KEY, source TEXT NOT NULL, model_config TEXT,
    parent_session_id TEXT, started_at REAL NOT NULL, end_reason TEXT /* title TEXT, title_source TEXT, cwd TEXT */);
  CREATE TABLE IF NOT EXISTS messages (id INTEGER PRIMARY KEY AUTOINCREMENT, session_id TEXT NOT NULL, role TEXT NOT NULL,
    content TEXT, tool_call_id TEXT, tool_calls TEXT, tool_name TEXT, timestamp REAL NOT NULL
    /* reasoning TEXT, active INTEGER NOT NULL DEFAULT 1, compacted INTEGER NOT NULL DEFAULT 0 */);`;

/** The columns in comments are those that later versions added. */
export function openStore(home, { early = false } = {}) {
  mkdirSync(join(home, ".hermes"), { recursive: true });
  const db = new Sqlite(join(home, ".hermes/state.db"));
  db.pragma("journal_mode = WAL");
  db.exec(early ? EARLY : EARLY.replace(/\/\*(.*?)\*\//g, ",$1"));
  const insert = (table, row) =>
    db
      .prepare(`INSERT INTO ${table} (${Object.keys(row)}) VALUES (${Object.keys(row).fill("?")})`)
      .run(Object.values(row));
  return {
    db,
    session: (id, fields) => insert("sessions", { id, source: "cli", started_at: Date.now() / 1000, ...fields }),
    add(session_id, ...rows) {
      for (const row of rows) insert("messages", { session_id, timestamp: Date.now() / 1000, ...row });
    },
  };
}

function importSession(path) {
  const turns = [];
  let cwd;
  for (const row of readFileSync(path, "utf8").trim().split("\n").map(JSON.parse)) {
    if (!["user", "assistant"].includes(row.type) || row.isMeta) continue;
    cwd ??= row.cwd;
    const { role, content } = row.message;
    const text = typeof content === "string" ? content : content.map((block) => block.text ?? "").join("");
    if (!text || text.startsWith("<system-reminder")) continue;
    if (turns.at(-1)?.role === role) turns.at(-1).content += `\n\n${text}`;
    else turns.push({ role, content: text });
  }
  const id = `20260105_100000_${randomBytes(3).toString("hex")}`;
  const store = openStore(process.env.HOME);
  store.session(id, { source: "claude-code", cwd, title: `Imported from Claude Code: ${turns[0].content}` });
  store.add(id, ...turns);
  store.db.close();
  console.log(`✓ Imported Claude Code session as ${id}\n  Continue it with:  hermes --resume ${id}`);
}

if (process.argv.slice(2, 6).join(" ") === "sessions import --from claude") importSession(process.argv[6]);
