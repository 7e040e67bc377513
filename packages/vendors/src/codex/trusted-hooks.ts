// Codex runs only the hooks that its config.toml marks as trusted, so each hook is written together with its trust.
import { createHash } from "node:crypto";
import { join } from "node:path";
import {
  addHook,
  type Drafts,
  entriesFor,
  type HookEntry,
  type HookPlace,
  type HookPurpose,
  keysOf,
  type MarkedCommand,
  placesOf,
  removeHook,
  type SettingsFile,
} from "@opal/agent-client/for-vendors";
import type { Env } from "@opal/core";
import { canonicalCodexHome } from "./home.ts";

export const configOf = (drafts: Drafts, env: Env) => drafts.toml(join(canonicalCodexHome(env), "config.toml"));
export const hooksOf = (drafts: Drafts, env: Env): SettingsFile =>
  drafts.json(join(canonicalCodexHome(env), "hooks.json"));

/** Codex ignores a `hooks.json` with a comment or a byte order mark. */
function isPlainJson({ edited }: SettingsFile): boolean {
  try {
    return Boolean(JSON.parse(edited || "{}"));
  } catch {
    return false;
  }
}

/** Codex takes hooks from either file, and warns at every start if both have some. */
function fileForHooks(drafts: Drafts, purpose: HookPurpose, env: Env): SettingsFile {
  const [json, toml] = [hooksOf(drafts, env), configOf(drafts, env)];
  if (placesOf(json, purpose).length) return json;
  return Object.values(toml.get(["hooks"]) ?? {}).some(Array.isArray) || !isPlainJson(json) ? toml : json;
}

export const snakeCase = (event: string) => event.replace(/\B[A-Z]/g, "_$&").toLowerCase();

function trustKeys(file: SettingsFile, { event, group, index }: HookPlace): string[] {
  return ["hooks", "state", `${file.path}:${snakeCase(event)}:${group}:${index}`];
}

/** Codex runs a hook only if its settings hold this hash, which is taken over compact JSON with sorted keys. */
export function hashOfHook(event: string, written: object, matcher: unknown): string {
  const hook = { async: false, timeout: 600, ...written };
  const identity = { event_name: snakeCase(event), hooks: [hook], matcher };
  const text = JSON.stringify(identity, [...Object.keys(identity), ...Object.keys(hook)].sort());
  return `sha256:${createHash("sha256").update(text).digest("hex")}`;
}

export function addTrustedHooks(drafts: Drafts, marked: MarkedCommand, entries: HookEntry[], env: Env): void {
  const file = fileForHooks(drafts, marked.purpose, env);
  for (const entry of entriesFor(marked, entries)) {
    const place = addHook(file, marked, entry);
    const hash = hashOfHook(
      place.event,
      file.get(keysOf(place)) as object,
      file.get(["hooks", place.event, place.group, "matcher"]),
    );
    configOf(drafts, env).set([...trustKeys(file, place), "trusted_hash"], hash);
  }
}

export function removeTrustedHooks(drafts: Drafts, purpose: HookPurpose, env: Env): void {
  const config = configOf(drafts, env);
  for (const file of [hooksOf(drafts, env), config]) {
    for (const place of placesOf(file, purpose).toReversed()) {
      config.remove(trustKeys(file, place));
      const group = ["hooks", place.event, place.group];
      // Codex records trust by a hook's position, so a group that others follow is emptied instead of removed.
      const followed = file.list(["hooks", place.event]).length > place.group + 1;
      if (followed && file.list([...group, "hooks"]).length === 1) file.set([...group, "hooks"], []);
      else removeHook(file, place);
    }
  }
}
