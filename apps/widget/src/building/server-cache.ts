import { existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { installedFile } from "@opal/core";
import type { Source } from "../source.ts";
import { lentManifests } from "./packages.ts";

/** A text that changes whenever any of these files changes, appears or disappears. */
function stampOf(files: string[]): string {
  const stamps = files.map((file) => {
    const { ctimeMs, size } = statSync(file, { throwIfNoEntry: false }) ?? {};
    return [file, [ctimeMs, size]];
  });
  return JSON.stringify(Object.fromEntries(stamps));
}

const bundlePathOf = ({ folder }: Source) => join(folder, "node_modules/.opal-widget/app.cjs");
const stampFileOf = (app: Source) => join(dirname(bundlePathOf(app)), "inputs.json");
const savedStamp = (app: Source) =>
  [bundlePathOf(app), stampFileOf(app)].every(existsSync) ? readFileSync(stampFileOf(app), "utf8") : "{}";

/** Whether this file was an input of the last bundle of the app's server. */
export const isServerInput = (app: Source, file: string) => file in JSON.parse(savedStamp(app));

/** Returns the path of a typed app's server bundle, which is rebuilt only if one of its inputs has changed. */
export async function upToDateBundle(app: Source): Promise<string> {
  const [server, stampFile, stamp] = [bundlePathOf(app), stampFileOf(app), savedStamp(app)];
  // These files decide how imports are resolved, so a change in them also needs a new bundle.
  const settings = [
    ...["package.json", "tsconfig.json"].map((name) => join(app.folder, name)),
    ...lentManifests(app.folder),
  ];
  const fixedInputs = [app.entry, installedFile("kit.mjs"), ...settings];
  if (stamp === stampOf([...fixedInputs, ...Object.keys(JSON.parse(stamp))])) return server;

  const [{ bundleServer }, { default: writeFile }] = await Promise.all([
    import("./server.ts"),
    import("write-file-atomic"),
  ]);
  const startedAt = Date.now();
  const { code, inputs } = await bundleServer(app);
  mkdirSync(dirname(server), { recursive: true });
  await writeFile(server, code);
  const savedMeanwhile = inputs.some((file) => statSync(file).ctimeMs >= startedAt);
  await writeFile(stampFile, savedMeanwhile ? "{}" : stampOf([...fixedInputs, ...inputs]));
  return server;
}
