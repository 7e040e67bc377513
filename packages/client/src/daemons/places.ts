import { existsSync, lstatSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { OpalError } from "@opal/core";

export type DaemonName = "broker" | "bridge";

/** macOS allows 104 bytes, the closing NUL among them. */
const MAX_SOCKET_PATH_BYTES = 103;

export function daemonFiles(home: string, name: DaemonName) {
  return {
    record: join(home, "run", `${name}.json`),
    lock: join(home, "run", `${name}.lock`),
    log: join(home, "logs", `${name}.log`),
  };
}

export const tokenFile = (home: string) => join(home, "bridge.token");

/** The `opal` command's own token. It is free of config.toml's limits on applications, so nothing hands it out. */
export const commandTokenFile = (home: string) => join(home, "run", "command.token");

export function prepareHome(home: string): void {
  try {
    for (const folder of ["run", "logs"]) mkdirSync(join(home, folder), { recursive: true, mode: 0o700 });
  } catch (cause) {
    throw new OpalError("storage_failed", `Opal's home cannot be set up: ${OpalError.from(cause).message}`, {
      hint: "Set OPAL_HOME to a folder that you can write to.",
      cause,
    });
  }
}

/** The broker's socket for clients, or that for linked hosts: in the home, or where that path is too long, in a private folder under /tmp. */
export function socketPath(home: string, name: "broker" | "link" = "broker"): string {
  const inHome = join(home, "run", `${name}.sock`);
  if (Buffer.byteLength(inHome) <= MAX_SOCKET_PATH_BYTES) return inHome;
  // Not TMPDIR: agents give their children another one, or none.
  const folder = `/tmp/opal-${process.getuid?.()}`;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const found = lstatSync(folder);
  if (!found.isDirectory() || found.uid !== process.getuid?.() || found.mode & 0o077) {
    throw new OpalError(
      "forbidden",
      `OPAL_HOME is too long for a socket, and ${folder} is not a private folder of yours.`,
      {
        hint: "Remove that folder, or choose a shorter OPAL_HOME.",
      },
    );
  }
  // Not imported: loading it would add a twentieth to every command.
  const { createHash } = process.getBuiltinModule("node:crypto");
  return join(folder, `${createHash("sha256").update(inHome).digest("hex").slice(0, 24)}.sock`);
}

/** Exists from the bridge's start until someone stops it on purpose. A bridge that went in any other way is started again. */
export const bridgeWantedFile = (home: string) => join(home, "run", "bridge.wanted");

/** While it exists, agents do not wake each other. */
export const haltFile = (home: string) => join(home, "stopped");

/** Left by `opal uninstall`, until hooks are installed again. */
export const uninstalledFile = (home: string) => join(home, "uninstalled");

/** An agent that was open during `opal uninstall` still runs its hooks, which must bring nothing back. */
export const isUninstalled = (home: string) => !existsSync(home) || existsSync(uninstalledFile(home));

export function clearUninstalledFlag(home: string): void {
  prepareHome(home);
  rmSync(uninstalledFile(home), { force: true });
}
