import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { realPath } from "@opal/platform";
import { AppError } from "../definition/errors.ts";

/**
 * When a server declares this capability, Codex sends the conversation's folder under the same key in each call's
 * `_meta`.
 */
export const SANDBOX_META_KEY = "codex/sandbox-state-meta";

export interface ProjectDefaults {
  projectDir?: string | undefined;
  /**
   * The folder of the installed plugin, which must never be taken for the project. A host starts the plugin there, and
   * deletes that folder at the next upgrade.
   */
  installedIn?: string | undefined;
}

const isInside = (folder: string, path: string) => `${path}${sep}`.startsWith(join(realPath(folder), sep));

/**
 * The folder that the host says its conversation works in. The kit is bundled into users' plugins without the
 * vendors package, so it has to know the hosts' two conventions itself.
 */
function folderFromHost(meta: Record<string, unknown>): string | undefined {
  const folder = (meta[SANDBOX_META_KEY] as { sandboxCwd?: string } | undefined)?.sandboxCwd;
  if (!folder) return process.env.CLAUDE_PROJECT_DIR;
  return folder.startsWith("file:") ? fileURLToPath(folder) : folder;
}

/** Finds the real path of the project that a call is about. */
export function projectOf(given: string | undefined, meta: Record<string, unknown>, defaults: ProjectDefaults): string {
  const configured = defaults.projectDir || process.env.AGENT_PLUGIN_PROJECT_DIR;
  const folder = given || configured || folderFromHost(meta) || process.cwd();
  if (given && !isAbsolute(given)) throw new AppError("VALIDATION_ERROR", "projectDir: must be an absolute path");
  if (!existsSync(folder) || !statSync(folder).isDirectory()) {
    throw new AppError("VALIDATION_ERROR", `projectDir: ${folder} is not a folder`);
  }
  const project = realPath(folder);
  if (defaults.installedIn && isInside(defaults.installedIn, project)) {
    throw new AppError("VALIDATION_ERROR", "projectDir: give the absolute path of the user's project");
  }
  return project;
}

/** The path at which the kit keeps one of an app's files in a project. */
export const storagePath = (projectDir: string, appId: string, name: string) =>
  join(projectDir, ".opal-apps", appId, name);

/**
 * Creates the folder for a `storagePath`, and makes git ignore it. Refuses links that lead out of the project, which a
 * cloned repository may contain.
 */
export function prepareStorage(projectDir: string, path: string): string {
  const ignore = join(dirname(dirname(path)), ".gitignore");
  const requireInProject = (place: string) => {
    if (!existsSync(place) || isInside(projectDir, realPath(place))) return;
    throw new AppError("FORBIDDEN", `${place} leads out of the project.`);
  };
  for (const place of [dirname(ignore), dirname(path), path]) requireInProject(place);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  if (!existsSync(ignore)) writeFileSync(ignore, "*\n");
  return path;
}
