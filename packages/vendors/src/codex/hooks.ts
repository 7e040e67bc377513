import { createHash } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Drafts, HookMoment, HookSet, SettingsFile, TomlFile, VendorHooks } from "@opal/agent-client/for-vendors";
import {
  addHook,
  type HookEntry,
  type HookPlace,
  keysOf,
  markOf,
  type NamedCommand,
  placesOf,
  removeHook,
  shellLine,
} from "@opal/agent-client/for-vendors";
import { type Env, userHome } from "@opal/core";

const ENTRIES = new Map<HookMoment, HookEntry>([
  ["session-resume", { event: "SessionStart", matcher: "resume", options: { timeout: 5 } }],
  ["session-end", { event: "SessionEnd", options: { timeout: 3 } }],
]);

/** Spelled as Codex spells it, since its trust in a hook goes by the file's path. */
function home(env: Env): string {
  if (!env.CODEX_HOME) return join(userHome(env), ".codex");
  return existsSync(env.CODEX_HOME) ? realpathSync(env.CODEX_HOME) : resolve(env.CODEX_HOME);
}

export const configOf = (drafts: Drafts, env: Env) => drafts.toml(join(home(env), "config.toml"));
export const hooksOf = (drafts: Drafts, env: Env): SettingsFile => drafts.json(join(home(env), "hooks.json"));

/** Codex passes over a `hooks.json` with a comment or a byte order mark. */
function isPlainJson({ edited }: SettingsFile): boolean {
  try {
    return Boolean(JSON.parse(edited || "{}"));
  } catch {
    return false;
  }
}

/** Codex takes hooks from either file, and warns at every start if both have some. */
function fileForHooks(drafts: Drafts, name: string, env: Env): SettingsFile {
  const [json, toml] = [hooksOf(drafts, env), configOf(drafts, env)];
  if (placesOf(json, name).length) return json;
  return Object.values(toml.get(["hooks"]) ?? {}).some(Array.isArray) || !isPlainJson(json) ? toml : json;
}

export const snakeCase = (event: string) => event.replace(/\B[A-Z]/g, "_$&").toLowerCase();

function trustKeys(file: SettingsFile, { event, group, index }: HookPlace): string[] {
  return ["hooks", "state", `${file.path}:${snakeCase(event)}:${group}:${index}`];
}

/** Codex runs a hook only if its settings hold this hash of it: compact JSON, with the keys in order. */
export function hashOfHook(event: string, written: object, matcher: unknown): string {
  const hook = { async: false, timeout: 600, ...written };
  const identity = { event_name: snakeCase(event), hooks: [hook], matcher };
  const text = JSON.stringify(identity, [...Object.keys(identity), ...Object.keys(hook)].sort());
  return `sha256:${createHash("sha256").update(text).digest("hex")}`;
}

export function addTrustedHooks(drafts: Drafts, hooks: NamedCommand, entries: HookEntry[], env: Env): void {
  const file = fileForHooks(drafts, hooks.name, env);
  for (const entry of entries) {
    const place = addHook(file, hooks, entry);
    const hash = hashOfHook(
      place.event,
      file.get(keysOf(place)) as object,
      file.get(["hooks", place.event, place.group, "matcher"]),
    );
    configOf(drafts, env).set([...trustKeys(file, place), "trusted_hash"], hash);
  }
}

export function removeTrustedHooks(drafts: Drafts, name: string, env: Env): void {
  const config = configOf(drafts, env);
  for (const file of [hooksOf(drafts, env), config]) {
    for (const place of placesOf(file, name).toReversed()) {
      config.remove(trustKeys(file, place));
      const group = ["hooks", place.event, place.group];
      // Trust goes by position, so a group that others follow is emptied and keeps its place.
      const followed = file.list(["hooks", place.event]).length > place.group + 1;
      if (followed && file.list([...group, "hooks"]).length === 1) file.set([...group, "hooks"], []);
      else removeHook(file, place);
    }
  }
}

/** Codex has room for one `notify` command, so Opal's words go before the user's, and end by running them. */
function addNotify(config: TomlFile, hooks: HookSet): void {
  const script = `for event; do :; done; printf %s "$event" | { ${shellLine(hooks)}; } >/dev/null & test $# -lt 2 || exec "$@"`;
  const mark = config.list(["notify"]).indexOf(markOf(hooks.name));
  if (mark > 0) config.set(["notify", mark - 1], script);
  else config.prepend(["notify"], ["/bin/sh", "-c", script, markOf(hooks.name)]);
}

export const codexHooks: VendorHooks = {
  home,
  add(drafts, hooks, env) {
    const config = configOf(drafts, env);
    if (hooks.moments.includes("turn-end")) addNotify(config, hooks);
    addTrustedHooks(
      drafts,
      hooks,
      hooks.moments.flatMap((moment) => ENTRIES.get(moment) ?? []),
      env,
    );
  },
  remove(drafts, name, env) {
    const config = configOf(drafts, env);
    const mark = config.list(["notify"]).indexOf(markOf(name));
    if (mark >= 3) for (const back of [0, 1, 2, 3]) config.remove(["notify", mark - back]);
    removeTrustedHooks(drafts, name, env);
  },
  read(payload) {
    const sessionId = payload["thread-id"] ?? payload.session_id;
    const [hooked] = [...ENTRIES].find(([, { event }]) => event === payload.hook_event_name) ?? [];
    const moment = payload.type === "agent-turn-complete" ? "turn-end" : hooked;
    if (!moment || !sessionId) return undefined;
    return { moment, sessionId, path: payload.transcript_path, answer: payload["last-assistant-message"] };
  },
  tell: (systemMessage) => JSON.stringify({ systemMessage }),
};
