import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { installedFile } from "@opal/core";
import { readConfig } from "@opal/mcp-kit";
import { SQLITE_PACKAGE, Sqlite } from "@opal/store";
import writeAtomically from "write-file-atomic";
import { opalRoot, packageFolder } from "../building/packages.ts";
import { bundle, bundleServer } from "../building/server.ts";
import { CONFIG_FILE, type Source } from "../source.ts";

export const SERVER_FILE = "server.cjs";

const ADAPTER_SERVER = `
  import { readFileSync } from "node:fs";
  import { serveAdapter } from "opal-agents/kit";
  const html = () => readFileSync(__dirname + "/widget.html", "utf8");
  serveAdapter(__dirname + "/${CONFIG_FILE}", { installedIn: __dirname, html });`;

export function write(folder: string, name: string, content: string | object): void {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeAtomically.sync(
    join(folder, name),
    typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`,
  );
}

export function copyIfThere({ folder }: Source, name: string, plugin: string): void {
  if (existsSync(join(folder, name)))
    cpSync(join(folder, name), join(plugin, name), { recursive: true, dereference: true });
}

/** The path of the native SQLite binding that this Node uses. */
function sqliteBinding(): string {
  // If the binding is missing, opening a database fails with an error that says how to get it.
  new Sqlite(":memory:").close();
  const folder = packageFolder(SQLITE_PACKAGE, opalRoot()) as string;
  const compiled = join(folder, "build/Release/better_sqlite3.node");
  return existsSync(compiled)
    ? compiled
    : createRequire(import.meta.url)(join(folder, "lib/binding.js")).getPrebuildPath();
}

/** Writes the files that a plugin runs. They need only Node, and no installed packages. */
export async function writeRuntime(app: Source, plugin: string, html: string): Promise<void> {
  const code = async (format: "cjs" | "esm", text: string) => (await bundle(app, text, format, true)).code;
  write(plugin, "widget.html", html);
  copyIfThere(app, "assets", plugin);
  writeFileSync(join(plugin, `${SQLITE_PACKAGE}.node`), readFileSync(sqliteBinding()));
  if (app.kind === "typed") {
    write(plugin, "app.cjs", (await bundleServer(app, true)).code);
    return write(plugin, SERVER_FILE, readFileSync(installedFile("plugin-launcher.js"), "utf8"));
  }

  const { config, adapterPath } = readConfig(app.entry);
  // Only this file is copied from config/, because an existing application may keep its credentials there.
  write(plugin, CONFIG_FILE, { ...config, adapter: "./adapter/index.mjs" });
  write(
    plugin,
    "adapter/index.mjs",
    await code("esm", `export { createApplicationAdapter } from ${JSON.stringify(adapterPath)};`),
  );
  write(plugin, SERVER_FILE, await code("cjs", ADAPTER_SERVER));
}
