import { statSync } from "node:fs";
import { resolve } from "node:path";
import { type Env, OpalError } from "@opal/core";
import { realPath, realPathIfExists } from "@opal/platform";
import type { SessionFormat, Stamp } from "./format.ts";
import { storeOf } from "./stores/selection.ts";

const names = (formats: readonly SessionFormat[]) => formats.map(({ agent }) => agent).join(", ");

export function formatOf(agent: string, formats: readonly SessionFormat[]): SessionFormat {
  const format = formats.find((each) => each.agent === agent);
  if (format) return format;
  throw new OpalError("invalid_input", `Opal knows no session format named "${agent}".`, {
    hint: `Choose one of: ${names(formats)}.`,
  });
}

/** Returns undefined if the session is gone. */
export const stampOf = (format: SessionFormat, path: string): Stamp | undefined => storeOf(format).stamp(path);

export interface FoundSession {
  format: SessionFormat;
  path: string;
  /** The environment in which the session was found. */
  env: Env;
}

/** Resolves the symbolic links in a file's path, except those that lead to its agent's home. */
function canonical(format: SessionFormat, path: string, env: Env): string {
  const real = realPath(path);
  const home = format.home(env);
  const realHome = realPathIfExists(home);
  return real.startsWith(`${realHome}/`) ? home + real.slice(realHome.length) : real;
}

/** Finds a session by the path of its file, or by its id among every agent's sessions. The homes of `otherEnvs` are searched first. */
export function findSession(
  fileOrId: string,
  env: Env,
  formats: readonly SessionFormat[],
  otherEnvs: readonly Env[] = [],
): FoundSession {
  const envs = [...otherEnvs, env];
  const path = resolve(fileOrId);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isFile()) {
    const format = formats.find((each) => each.detect(path));
    if (format) {
      const real = realPath(path);
      const own = envs.find((each) => real.startsWith(`${realPathIfExists(format.home(each))}/`)) ?? env;
      return { format, path: canonical(format, path, own), env: own };
    }
    throw new OpalError("invalid_session", `${path} is ${stats.size ? "not a session file" : "empty"}.`, {
      hint: `Opal reads the sessions of ${names(formats)} as they save them: in UTF-8, and for JSON lines, a record to a line.`,
    });
  }
  // An id wins over a folder of that name, because an agent may keep such a folder beside the session's file.
  for (const each of envs) {
    for (const format of formats) {
      const found = format.stamp?.(path) ? path : format.locate(fileOrId, each);
      if (found) return { format, path: found, env: each };
    }
  }
  if (stats) throw new OpalError("invalid_session", `${path} is not a file.`, { hint: "Name a session's file or id." });
  const homes = new Set(envs.flatMap((each) => formats.map((format) => format.home(each))));
  throw new OpalError("not_found", `There is no session with the path or id "${fileOrId}".`, {
    hint: `Ids are looked up in ${[...homes].join(" and ")}.`,
  });
}
