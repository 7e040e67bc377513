import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { realPath } from "@opal/platform";
import { AppError } from "../definition/errors.ts";

/** A server that declares this capability is told by Codex, in each call's `_meta`, where the conversation works. */
export const SANDBOX_META_KEY = "codex/sandbox-state-meta";

export interface ProjectDefaults {
  projectDir?: string | undefined;
  /** A host starts a plugin in the folder where it installed it, and deletes that folder at the next upgrade. */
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

/** The project that a call is about. */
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

/** Where the kit keeps a file of an app's. */
export const storagePath = (projectDir: string, appId: string, name: string) =>
  join(projectDir, ".opal-apps", appId, name);

/** Makes the folder of such a file, which git then ignores. A cloned repository may hold links that lead elsewhere. */
export function prepareStorage(projectDir: string, path: string): string {
  const ignore = join(dirname(dirname(path)), ".gitignore");
  const confine = (place: string) => {
    if (!existsSync(place) || isInside(projectDir, realPath(place))) return;
    throw new AppError("FORBIDDEN", `${place} leads out of the project.`);
  };
  for (const place of [dirname(ignore), dirname(path), path]) confine(place);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  if (!existsSync(ignore)) writeFileSync(ignore, "*\n");
  return path;
}
