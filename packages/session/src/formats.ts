import { statSync } from "node:fs";
import { resolve } from "node:path";
import { type Env, OpalError } from "@opal/core";
import { realPath, realPathIfExists } from "@opal/platform";
import type { SessionFormat, Stamp } from "./format.ts";

const names = (formats: readonly SessionFormat[]) => formats.map(({ agent }) => agent).join(", ");

export function formatOf(agent: string, formats: readonly SessionFormat[]): SessionFormat {
  const format = formats.find((each) => each.agent === agent);
  if (format) return format;
  throw new OpalError("invalid_input", `Opal knows no session format named "${agent}".`, {
    hint: `Choose one of: ${names(formats)}.`,
  });
}

/** Nothing if the session is gone. */
export function stampOf(format: SessionFormat, path: string): Stamp | undefined {
  if (format.stamp) return format.stamp(path);
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && { size: stats.size, mtimeMs: stats.mtimeMs };
}

/** The one spelling of a file's path: without links, except those that lead to its agent's home. */
function canonical(format: SessionFormat, path: string, env: Env): string {
  const real = realPath(path);
  const home = format.home(env);
  const realHome = realPathIfExists(home);
  return real.startsWith(`${realHome}/`) ? home + real.slice(realHome.length) : real;
}

/** Finds a session by the path of its file, or by its id among every agent's sessions. */
export function findSession(fileOrId: string, env: Env, formats: readonly SessionFormat[]) {
  const path = resolve(fileOrId);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isFile()) {
    const format = formats.find((each) => each.detect(path));
    if (format) return { format, path: canonical(format, path, env) };
    throw new OpalError("invalid_session", `${path} is ${stats.size ? "not a session file" : "empty"}.`, {
      hint: `Opal reads the sessions of ${names(formats)} as they save them: in UTF-8, and for JSON lines, a record to a line.`,
    });
  }
  // An id before a folder: Claude Code keeps a folder of the session's name beside its file.
  for (const format of formats) {
    const found = format.stamp?.(path) ? path : format.locate(fileOrId, env);
    if (found) return { format, path: found };
  }
  if (stats) throw new OpalError("invalid_session", `${path} is not a file.`, { hint: "Name a session's file or id." });
  throw new OpalError("not_found", `There is no session with the path or id "${fileOrId}".`, {
    hint: `Ids are looked up in ${formats.map((format) => format.home(env)).join(" and ")}.`,
  });
}
