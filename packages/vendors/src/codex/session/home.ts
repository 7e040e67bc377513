import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Env, OpalError } from "@opal/core";
import type { SessionAddress } from "@opal/session/for-vendors";
import { asObject, asString, type JsonObject, namesIn } from "@opal/session/for-vendors";
import { parse, TomlError } from "smol-toml";
import { codexHome } from "../home.ts";

/** A revert starts a second file of the thread, with an id of its own after the thread's. */
const ROLLOUT_NAME = /^rollout-.*?-([0-9a-f-]{36})(?:_([0-9a-f-]{36}))?\.jsonl(\.zst)?$/;

export function idsInName(path: string): { threadId: string | undefined; fileId: string | undefined } {
  const [, threadId, fileId = threadId] = ROLLOUT_NAME.exec(nameOf(path)) ?? [];
  return { threadId, fileId };
}

function* rolloutsUnder(folder: string): Generator<string> {
  for (const name of namesIn(folder)) {
    if (/^\d+$/.test(name)) yield* rolloutsUnder(`${folder}/${name}`);
    else if (ROLLOUT_NAME.test(name)) yield `${folder}/${name}`;
  }
}

const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** While a rollout is being compressed it exists twice, and the plain file counts. */
function isNewer(path: string, other: string): boolean {
  const order = (each: string) =>
    nameOf(each)
      .replace(/\.jsonl$/, ".1")
      .replace(/\.jsonl\.zst$/, ".0");
  return order(path) > order(other);
}

/** Lists all rollout files, newest first, including archived ones. */
export function rollouts(env: Env): string[] {
  return ["sessions", "archived_sessions"]
    .flatMap((name) => [...rolloutsUnder(join(codexHome(env), name))])
    .sort((a, b) => (isNewer(a, b) ? -1 : 1));
}

/** Lists each thread with its latest file. */
export function threads(env: Env, folders = ["sessions"]): SessionAddress[] {
  const paths = new Map<string, string>();
  for (const folder of folders) {
    for (const path of rolloutsUnder(join(codexHome(env), folder))) {
      const id = idsInName(path).threadId ?? "";
      const other = paths.get(id);
      if (!other || isNewer(path, other)) paths.set(id, path);
    }
  }
  return Array.from(paths, ([id, path]) => ({ id, path }));
}

export function rolloutOf(id: string, env: Env): string | undefined {
  return threads(env, ["sessions", "archived_sessions"]).find((thread) => thread.id === id)?.path;
}

export function newRolloutPath(id: string, startedAt: string, env: Env): string {
  const time = startedAt.slice(0, 19).replaceAll(":", "-");
  return join(codexHome(env), "sessions", ...time.slice(0, 10).split("-"), `rollout-${time}-${id}.jsonl`);
}

/** The user's model provider. Codex neither lists nor resumes a thread that names another. */
export function modelProvider(env: Env): string {
  return asString(codexSettings(env).model_provider) ?? "openai";
}

/** Codex's `config.toml`, under the profile that it selects. */
export function codexSettings(env: Env): JsonObject {
  const path = join(codexHome(env), "config.toml");
  try {
    const config = existsSync(path)
      ? parse(new TextDecoder().decode(readFileSync(path)), { integersAsBigInt: "asNeeded" })
      : {};
    const profile = asObject(asObject(config.profiles)[asString(config.profile) ?? ""]);
    return { ...config, ...profile };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new OpalError("invalid_config", `${path}: line ${error.line}: ${error.message.split("\n")[0]}`, {
      hint: "Correct Codex's configuration: the twin must name the model provider that is set there.",
    });
  }
}
