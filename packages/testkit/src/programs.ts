import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Finds a program that the workspace does not install. It searches the developer's PATH, not a world's shorter one. */
export function outsideProgram(name: string): string | undefined {
  return [...(process.env.PATH?.split(delimiter) ?? []), "/usr/sbin"]
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}
