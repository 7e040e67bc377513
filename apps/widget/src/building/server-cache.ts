import { existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { installedFile } from "@opal/core";
import type { Source } from "../source.ts";
import { lentManifests } from "./packages.ts";

function stampOf(files: string[]): string {
  const stamps = files.map((file) => {
    const { ctimeMs, size } = statSync(file, { throwIfNoEntry: false }) ?? {};
    return [file, [ctimeMs, size]];
  });
  return JSON.stringify(Object.fromEntries(stamps));
}

const serverOf = ({ folder }: Source) => join(folder, "node_modules/.opal-widget/app.cjs");
const stampFileOf = (app: Source) => join(dirname(serverOf(app)), "inputs.json");
const keptStamp = (app: Source) =>
  [serverOf(app), stampFileOf(app)].every(existsSync) ? readFileSync(stampFileOf(app), "utf8") : "{}";

/** Whether the last bundle of an app's server was made from this file. */
export const wentIntoServer = (app: Source, file: string) => file in JSON.parse(keptStamp(app));

/** The bundle of a typed app's server. It is made anew only when a file that went into it has changed. */
export async function currentServer(app: Source): Promise<string> {
  const [server, stampFile, stamp] = [serverOf(app), stampFileOf(app), keptStamp(app)];
  // These decide which file an import means.
  const settings = [
    ...["package.json", "tsconfig.json"].map((name) => join(app.folder, name)),
    ...lentManifests(app.folder),
  ];
  const own = [app.entry, installedFile("kit.mjs"), ...settings];
  if (stamp === stampOf([...own, ...Object.keys(JSON.parse(stamp))])) return server;

  const [{ bundleServer }, { default: writeFile }] = await Promise.all([
    import("./server.ts"),
    import("write-file-atomic"),
  ]);
  const startedAt = Date.now();
  const { code, inputs } = await bundleServer(app);
  mkdirSync(dirname(server), { recursive: true });
  await writeFile(server, code);
  const savedMeanwhile = inputs.some((file) => statSync(file).ctimeMs >= startedAt);
  await writeFile(stampFile, savedMeanwhile ? "{}" : stampOf([...own, ...inputs]));
  return server;
}
