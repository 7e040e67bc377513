import { existsSync, readFileSync } from "node:fs";
import { rename, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { constants, Script } from "node:vm";
import type { ServeOptions } from "@opal/mcp-kit/serving";

/**
 * Serves the app in a bundle from `bundleServer`. Compiling the bundle takes a third of the start-up time, and Node 20
 * has no compile cache, so V8's code cache is saved beside the bundle.
 */
export async function serveBundle(file: string, options: ServeOptions): Promise<void> {
  const [code, cache] = [readFileSync(file, "utf8"), `${file}.v8`];
  // The first line holds the bundle's digest, and the cache starts with a copy of it. Without that check, V8 would
  // accept the cache of any other source of the same length.
  const firstLine = Buffer.from(code.slice(0, code.indexOf("\n")));
  const saved = existsSync(cache) ? readFileSync(cache) : undefined;
  const cachedData = saved?.subarray(0, firstLine.length).equals(firstLine)
    ? saved.subarray(firstLine.length)
    : undefined;
  const script = new Script(`(function (exports, require, __filename, __dirname) {${code}\n})`, {
    filename: file,
    cachedData,
    importModuleDynamically: constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
  });
  const app = {} as { serve(options: ServeOptions): Promise<void> };
  script.runInThisContext()(app, createRequire(file), file, dirname(file));
  await app.serve(options);
  if (cachedData && !script.cachedDataRejected) return;
  // The cache is written after start-up, so that it includes the functions that have run. A failure is ignored, because
  // the folder may be read-only.
  await writeFile(`${cache}.${process.pid}`, [firstLine, script.createCachedData()])
    .then(() => rename(`${cache}.${process.pid}`, cache))
    .catch(() => {});
}
