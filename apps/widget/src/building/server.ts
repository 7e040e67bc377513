import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { installedFile } from "@opal/core";
import { SQLITE_PACKAGE } from "@opal/store";
import { build, type Plugin } from "rolldown";
import type { Source } from "../source.ts";
import { buildFailure } from "./failure.ts";
import { lendPackages } from "./packages.ts";

const SQLITE = "better-sqlite3";

/**
 * Bundles the source `text`, which imports an app's files, into one module. A `portable` bundle imports only Node's
 * built-in modules, and loads SQLite's native binding from its own folder.
 */
export async function bundle({ folder, entry }: Source, text: string, format: "cjs" | "esm", portable: boolean) {
  lendPackages(folder);
  const main = join(folder, "opal-widget-entry.mjs");
  const portableSqlite = installedFile("portable-sqlite.mjs");
  const inputs: string[] = [];
  const plugin: Plugin = {
    name: "opal-widget",
    resolveId(id, importer) {
      if (id === main) return main;
      if (id === SQLITE && !portable) return { id, external: true };
      // The portable SQLite must use the JavaScript of the same package as the binding that is packed with it.
      return id === SQLITE && importer === portableSqlite ? this.resolve(SQLITE_PACKAGE, importer) : null;
    },
    load: (id) => (id === main ? text : null),
    buildEnd() {
      inputs.push(...[...this.getModuleIds()].filter((id) => !id.startsWith("\0") && existsSync(id)));
    },
  };
  try {
    const { output } = await build({
      input: main,
      cwd: folder,
      platform: "node",
      plugins: [plugin],
      write: false,
      // The store's SQLite loader takes `packedSqlite`, where that name exists, in place of an installed package.
      transform: portable ? { inject: { packedSqlite: portableSqlite } } : {},
      onLog(level, log, report) {
        // Fail the build now. Otherwise the import would fail only after the plugin has been installed.
        if (log.code === "UNRESOLVED_IMPORT" || log.code === "IMPORT_IS_UNDEFINED") report("error", log);
        else if (level === "warn" && log.id?.startsWith(folder)) console.error(log.message);
      },
      output: { format, codeSplitting: false, minify: { mangle: false } },
    });
    const [{ code }] = output;
    return { code: `// ${createHash("sha256").update(code).digest("hex")}\n${code}`, inputs };
  } catch (cause) {
    throw buildFailure(entry, cause);
  }
}

/**
 * Bundles a typed app's server for `serveBundle`. The kit is loaded before the app, so that it can keep the app's
 * logging off standard output.
 */
export function bundleServer(app: Source, portable = false) {
  const load = `async () => (await import(${JSON.stringify(app.entry)})).default`;
  const text = `import { serveApp } from "opal-agents/kit"; export const serve = (options) => serveApp(${load}, options);`;
  return bundle(app, text, "cjs", portable);
}
