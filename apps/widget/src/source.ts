import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { installedFile, OpalError } from "@opal/core";
import { realPath, realPathIfExists } from "@opal/platform";

/** Where Agent Plugin Core has it, from the plugin's root. */
export const CONFIG_FILE = "config/agent-plugin.config.json";
const DEFINITIONS = ["app.ts", "app.mts", "app.js", "app.mjs"];

/** An app's files. `entry` is its definition, or else the configuration that names its adapter. */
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
  const definition = DEFINITIONS.map((name) => join(folder, name)).find(existsSync);
  // The configuration goes first: an existing application may well have an app.js of its own.
  if (existsSync(join(folder, CONFIG_FILE))) return sourceOf("adapter", folder, join(folder, CONFIG_FILE));
  if (definition) return sourceOf("typed", folder, definition);
  const lack = existsSync(folder) ? `neither an app.ts nor a ${CONFIG_FILE} in` : "no folder";
  throw new OpalError("not_found", `There is ${lack} ${folder}.`, {
    hint: "Give the app's folder, or start one with `opal widget init FOLDER`.",
  });
}

/** The app that a command's arguments mean. */
export function findApp(folder: string | undefined, { example }: SourceFlags): Source {
  if (example && folder) throw new OpalError("invalid_usage", "Give a folder or --example, not both.");
  if (example) return { ...appIn(installedFile(`../examples/${example}`)), example };
  const config = !folder && process.env.AGENT_PLUGIN_CONFIG;
  return config ? sourceOf("adapter", resolve(dirname(config), ".."), resolve(config)) : appIn(folder ?? ".");
}

/** The widget of an app that has none. */
export const stockWidget = () => readFileSync(installedFile("widgets/stock.html"), "utf8");

/** The project that `--project` names. */
export function projectFolder(given: string): string {
  if (existsSync(given) && statSync(given).isDirectory()) return realPath(given);
  throw new OpalError("not_found", `There is no folder ${resolve(given)}.`);
}
