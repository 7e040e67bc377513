import { existsSync, readFileSync } from "node:fs";
import { rename, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { constants, Script } from "node:vm";
import type { ServeOptions } from "@opal/mcp-kit/serving";

/**
 * Serves the app in a bundle from `bundleServer`. Compiling it is a third of the time to start, and Node 20 has no
 * cache for that, so V8's own is kept beside the bundle.
 */
export async function serveBundle(file: string, options: ServeOptions): Promise<void> {
  const [code, cache] = [readFileSync(file, "utf8"), `${file}.v8`];
  // The bundle's digest: V8 would take the cache of any other text of the same length.
  const firstLine = Buffer.from(code.slice(0, code.indexOf("\n")));
  const kept = existsSync(cache) ? readFileSync(cache) : undefined;
  const cachedData = kept?.subarray(0, firstLine.length).equals(firstLine)
    ? kept.subarray(firstLine.length)
    : undefined;
  const script = new Script(`(function (exports, require, __filename, __dirname) {${code}\n})`, {
    ...{ filename: file, cachedData },
    importModuleDynamically: constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
  });
  const app = {} as { serve(options: ServeOptions): Promise<void> };
  script.runInThisContext()(app, createRequire(file), file, dirname(file));
  await app.serve(options);
  if (cachedData && !script.cachedDataRejected) return;
  // Only now, with the functions that have run. The folder may be read-only.
  await writeFile(`${cache}.${process.pid}`, [firstLine, script.createCachedData()])
    .then(() => rename(`${cache}.${process.pid}`, cache))
    .catch(() => {});
}
