import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@opal/core";
import { processRef, startTimesAreTicks } from "@opal/platform";
import type { SessionAddress } from "@opal/session/for-vendors";
import { asCount, namesIn, objectInFile } from "@opal/session/for-vendors";
import { claudeHome } from "../home.ts";

const MAX_FOLDER_NAME = 200;

/**
 * The folder in which Claude Code keeps a project's transcripts. Its name is built from the path's UTF-16 units,
 * without normalising them.
 */
export function projectFolder(cwd: string, env: Env): string {
  let name = cwd.replace(/[^a-zA-Z0-9]/g, "-");
  if (name.length > MAX_FOLDER_NAME) {
    const hash = cwd.split("").reduce((sum, unit) => (sum * 31 + unit.charCodeAt(0)) | 0, 0);
    name = `${name.slice(0, MAX_FOLDER_NAME)}-${Math.abs(hash).toString(36)}`;
  }
  return join(claudeHome(env), "projects", name);
}

const changedAt = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/**
 * Finds a session's transcript. Files in deeper folders belong to subagents. If the session was copied between
 * projects, the latest copy counts.
 */
export function transcriptOf(id: string, env: Env): string | undefined {
  if (!/^[\w-]{1,64}$/.test(id)) return undefined;
  const projects = join(claudeHome(env), "projects");
  return namesIn(projects)
    .map((project) => join(projects, project, `${id}.jsonl`))
    .filter((path) => existsSync(path))
    .sort((a, b) => changedAt(b) - changedAt(a))[0];
}

/** Each running Claude Code names its session in `sessions/PID.json`. The file outlives one that was killed. */
export function loadedBy(id: string, env: Env): { pid: number } | undefined {
  const folder = join(claudeHome(env), "sessions");
  for (const name of namesIn(folder)) {
    const pid = asCount(/^(\d+)\.json$/.exec(name)?.[1]);
    const { sessionId, procStart } = pid ? objectInFile(join(folder, name)) : {};
    const running = pid && sessionId === id && processRef(pid);
    // Only on Linux is Claude Code's start time known to have the same form as Opal's.
    if (running && (!startTimesAreTicks || !procStart || procStart === running.startedAt)) return { pid };
  }
  return undefined;
}

/**
 * Lists the transcripts, without the subagents' files that version 2.0 put beside them. If a session was copied between
 * projects, the latest copy counts.
 */
export function transcripts(env: Env): SessionAddress[] {
  const projects = join(claudeHome(env), "projects");
  const paths = new Map<string, string>();
  for (const project of namesIn(projects)) {
    for (const name of namesIn(`${projects}/${project}`)) {
      if (!name.endsWith(".jsonl") || name.startsWith("agent-")) continue;
      const [id, path] = [name.slice(0, -".jsonl".length), `${projects}/${project}/${name}`];
      const other = paths.get(id);
      if (!other || changedAt(path) > changedAt(other)) paths.set(id, path);
    }
  }
  return Array.from(paths, ([id, path]) => ({ id, path }));
}
