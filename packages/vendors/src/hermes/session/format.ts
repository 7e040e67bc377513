import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@opal/core";
import { processRef } from "@opal/platform";
import type { Preview, SessionAddress, SessionFormat, Stamp } from "@opal/session/for-vendors";
import {
  asCount,
  asObjects,
  ifReadable,
  type JsonObject,
  objectInFile,
  Report,
  textOf,
} from "@opal/session/for-vendors";
import { hermesImporter } from "./importer.ts";
import { continues, isDelegate, latest, lineageAt, lineageOf, nameOf, pathOf } from "./lineage.ts";
import { measures } from "./outline.ts";
import { promptEntries, readSession } from "./reader.ts";
import { splitContent, timeOf } from "./rows.ts";
import { hermesHome, Store, storePath } from "./store.ts";

const SESSION_ID = /^\d{8}_\d{6}_[0-9a-f]+$/;
/** Sessions also come from chat gateways, schedules and editors. */
const TERMINAL_SOURCES: unknown[] = ["cli", "tui", "local", "claude-code", "codex-cli"];

function list(env: Env): SessionAddress[] {
  const file = storePath(env);
  if (!existsSync(file)) return [];
  const sql = "SELECT id, source, parent_session_id, end_reason, model_config FROM sessions";
  const rows = ifReadable(() => Store.at(file).all(sql)) ?? [];
  const byId = new Map(rows.map((row) => [row.id, row]));
  return rows
    .filter((row) => !continues(row, byId.get(row.parent_session_id)) && !isDelegate(row))
    .map((row) => ({ id: String(row.id), path: pathOf({ file, id: String(row.id) }) }));
}

function stamp(path: string): Stamp | undefined {
  const lineage = lineageAt(path);
  if (!lineage) return undefined;
  const store = Store.at(lineage.file);
  const { size, live } = measures(store);
  const sql = `SELECT total(${size}) AS size, max(timestamp) AS time FROM messages WHERE ${live} AND session_id IN (SELECT value FROM json_each(?))`;
  const [totals = {}] = store.all(sql, JSON.stringify(lineage.sessions.map(({ id }) => id)));
  const time = [totals.time, lineage.sessions[0]?.started_at].find(timeOf) ?? 0;
  return { size: Number(totals.size), mtimeMs: Number(time) * 1000 };
}

function preview({ path }: SessionAddress): Preview {
  const lineage = lineageAt(path);
  const first: JsonObject = lineage?.sessions[0] ?? {};
  const sql = "SELECT * FROM messages WHERE session_id = ? AND role = 'user' ORDER BY id LIMIT 5";
  const rows = lineage ? Store.at(lineage.file).all(sql, lineage.id) : [];
  const prompt = rows
    .flatMap((row) => promptEntries(splitContent(row, new Report()).parts))
    .find(({ type }) => type === "user");
  return {
    cwd: lineage && latest(lineage, "cwd"),
    name: lineage?.sessions.map(nameOf).findLast(Boolean),
    firstPrompt: prompt?.type === "user" ? textOf(prompt.parts) : undefined,
    headless: !TERMINAL_SOURCES.includes(first.source),
    subagent: isDelegate(first),
  };
}

function holder({ path }: SessionAddress, env: Env): { pid: number | undefined } | undefined {
  const leases = asObjects(objectInFile(join(hermesHome(env), "runtime", "active_sessions.json")).entries);
  const ids = leases.length ? lineageAt(path)?.sessions.map(({ id }) => id) : [];
  const lease = leases.find(({ session_id, pid }) => ids?.includes(session_id) && processRef(asCount(pid) ?? 0));
  return lease && { pid: asCount(lease.pid) };
}

/** A session's path is `state.db#ID`. */
export const hermesFormat: SessionFormat = {
  agent: "hermes",
  home: hermesHome,
  list,
  watched: (env) => [storePath(env), `${storePath(env)}-wal`],
  stamp,
  names: (env) =>
    new Map(
      list(env).flatMap(({ id, path }) => {
        const name = lineageAt(path)?.sessions.map(nameOf).findLast(Boolean);
        return name ? [[id, name]] : [];
      }),
    ),
  detect: () => false,
  locate(id, env) {
    const find = () => lineageOf(storePath(env), id);
    const lineage = SESSION_ID.test(id) ? find() : ifReadable(find);
    return lineage && pathOf(lineage);
  },
  preview,
  read: readSession,
  holder,
  resumeCommand: (id) => ["hermes", "--resume", id],
  importer: hermesImporter,
};
