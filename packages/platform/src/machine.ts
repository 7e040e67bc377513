import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";

/** Why Opal cannot run on this system, in one line. Nothing if it can. */
export function unsupportedSystem(): string | undefined {
  return process.platform === "win32" ? "On Windows, Opal needs WSL: install and run it there." : undefined;
}

/** The path without links, in the case in which the disk spells it. On macOS `~/App` and `~/app` are one folder. */
export const realPath = (path: string): string => realpathSync.native(path);

/** The same for a path that may not exist, which is then only made absolute. */
export const realPathIfExists = (path: string): string => (existsSync(path) ? realPath(path) : resolve(path));

/** This machine's name among the builds of native programs, such as `aarch64-apple-darwin`. */
export function targetTriple(): string {
  const processor = { x64: "x86_64", arm64: "aarch64" }[process.arch as string] ?? process.arch;
  return `${processor}-${process.platform === "darwin" ? "apple-darwin" : "unknown-linux-gnu"}`;
}

/** Whether a process's `startedAt` is the start time in `/proc`, which other programs record in the same form. */
export const startTimesAreTicks = process.platform === "linux";
