import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** Lists the paths in a folder. The list is empty if the folder does not exist. */
export const pathsIn = (folder: string) =>
  existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];

/** The size of a file or a folder, and its latest change. Links are not followed. */
export function measure(path: string): { bytes: number; changedAt: number } {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  const total = { bytes: stats?.isFile() ? stats.size : 0, changedAt: stats?.mtimeMs ?? 0 };
  for (const { bytes, changedAt } of stats?.isDirectory() ? pathsIn(path).map(measure) : []) {
    total.bytes += bytes;
    total.changedAt = Math.max(total.changedAt, changedAt);
  }
  return total;
}
