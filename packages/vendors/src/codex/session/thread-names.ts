import { appendFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Env, jsonLine } from "@opal/core";
import { asString, bytesAt, parseObject } from "@opal/session/for-vendors";
import { codexHome } from "../home.ts";

const indexPath = (env: Env) => join(codexHome(env), "session_index.jsonl");

/** The index only grows, and a sync asks for thousands of names, so each line is read once. */
let cache = { file: "", read: 0, names: new Map<string, string>() };

export function threadNames(env: Env): ReadonlyMap<string, string> {
  const path = indexPath(env);
  const { size = 0, ino, birthtimeMs } = statSync(path, { throwIfNoEntry: false }) ?? {};
  const file = `${path} ${ino} ${birthtimeMs}`;
  if (cache.file !== file || size < cache.read) cache = { file, read: 0, names: new Map() };
  if (size === cache.read) return cache.names;
  const bytes = bytesAt(path, cache.read, size - cache.read);
  for (const line of new TextDecoder().decode(bytes).split("\n")) {
    const { id, thread_name } = parseObject(line) ?? {};
    if (typeof id === "string") cache.names.set(id, asString(thread_name) ?? "");
  }
  cache.read += bytes.lastIndexOf("\n") + 1;
  return cache.names;
}

export const threadName = (id: string, env: Env) => threadNames(env).get(id) || undefined;

export function nameThread(id: string, name: string, env: Env): void {
  if (threadName(id, env) === name) return;
  const path = indexPath(env);
  const torn = (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > cache.read;
  const line = jsonLine({ id, thread_name: name, updated_at: new Date().toISOString() });
  appendFileSync(path, torn ? `\n${line}` : line, { mode: 0o600 });
}
