import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { installedFile, OpalError } from "@opal/core";
import { realPath, realPathIfExists } from "@opal/platform";

/** The path of an adapter app's configuration, relative to the app's folder. Agent Plugin Core defines it. */
export const CONFIG_FILE = "config/agent-plugin.config.json";
const DEFINITION_FILES = ["app.ts", "app.mts", "app.js", "app.mjs"];

/**
 * Where an app's files are. `entry` is the definition of a typed app, or the configuration of an app with an adapter.
 */
export interface Source {
  kind: "typed" | "adapter";
  folder: string;
  entry: string;
  /** The folder with the widget's index.html. */
  widget: string | undefined;
  example?: string | undefined;
}

export interface SourceFlags {
  example?: string;
}

function sourceOf(kind: Source["kind"], folder: string, entry: string): Source {
  const widget = join(folder, "widget");
  return { kind, folder, entry, widget: existsSync(join(widget, "index.html")) ? widget : undefined };
}

export function appIn(given: string): Source {
  const folder = realPathIfExists(given);
  const definition = DEFINITION_FILES.map((name) => join(folder, name)).find(existsSync);
  // The configuration takes precedence, because an existing application may have an unrelated app.js.
  if (existsSync(join(folder, CONFIG_FILE))) return sourceOf("adapter", folder, join(folder, CONFIG_FILE));
  if (definition) return sourceOf("typed", folder, definition);
  const missing = existsSync(folder) ? `neither an app.ts nor a ${CONFIG_FILE} in` : "no folder";
  throw new OpalError("not_found", `There is ${missing} ${folder}.`, {
    hint: "Give the app's folder, or start one with `opal widget init FOLDER`.",
  });
}

/** Finds the app that a command's arguments name. */
export function findApp(folder: string | undefined, { example }: SourceFlags): Source {
  if (example && folder) throw new OpalError("invalid_usage", "Give a folder or --example, not both.");
  if (example) return { ...appIn(installedFile(`../examples/${example}`)), example };
  const config = !folder && process.env.AGENT_PLUGIN_CONFIG;
  return config ? sourceOf("adapter", resolve(dirname(config), ".."), resolve(config)) : appIn(folder ?? ".");
}

/** The default widget, for an app that has none of its own. */
export const stockWidget = () => readFileSync(installedFile("widgets/stock.html"), "utf8");

/** Resolves the folder that `--project` names, and fails if there is no such folder. */
export function projectFolder(given: string): string {
  if (existsSync(given) && statSync(given).isDirectory()) return realPath(given);
  throw new OpalError("not_found", `There is no folder ${resolve(given)}.`);
}
