import { closeSync, existsSync, openSync, readFileSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Env,
  type ErrorBody,
  installedFile,
  isNewer,
  OpalError,
  opalHome,
  programCommand,
  VERSION,
} from "@opal/core";
import { isRunning, type ProcessRef, signalProcess, untilEnded } from "@opal/platform";
import { withoutAgentVariables } from "@opal/vendors";
import { type DaemonName, daemonFiles, prepareHome } from "./places.ts";

const START_TIMEOUT_MS = 30_000;
const STOP_TIMEOUT_MS = 15_000;

/** What a daemon publishes once it is ready. */
export interface DaemonRecord extends ProcessRef {
  version: string;
  /** The script that the daemon was started from, and that file's change time at the start. */
  build?: { path: string; changedAt: number | undefined };
  url?: string | undefined;
}

/** What a daemon tells the process that started it. The code `conflict` means that another daemon holds the lock. */
export interface StartReport {
  error?: ErrorBody;
}

function readRecord(name: DaemonName, env: Env): DaemonRecord | undefined {
  try {
    return JSON.parse(readFileSync(daemonFiles(opalHome(env), name).record, "utf8"));
  } catch {
    return undefined;
  }
}

export function runningDaemon(name: DaemonName, env: Env): DaemonRecord | undefined {
  const record = readRecord(name, env);
  return record && isRunning(record) ? record : undefined;
}

const changedAt = (path: string) => statSync(path, { throwIfNoEntry: false })?.ctimeMs;

export function buildOf(name: DaemonName): NonNullable<DaemonRecord["build"]> {
  const path = installedFile(`opal-${name}.js`);
  return { path, changedAt: changedAt(path) };
}

/** Whether the daemon is of an older version, or can load no more code because its files were replaced or removed. */
export function isOutdated(name: DaemonName, { version, build }: DaemonRecord): boolean {
  const own = buildOf(name);
  // This process's own installation is gone, so it could not start a replacement.
  if (own.changedAt === undefined) return false;
  // For the same installation, compare files and not versions. This process may date from before a downgrade, and would
  // otherwise stop every new daemon as too old.
  if (build?.path === own.path) return build.changedAt !== own.changedAt;
  if (version !== VERSION) return isNewer(VERSION, version);
  return build !== undefined && build.changedAt !== changedAt(build.path);
}

/**
 * Stops the process that the record names, and waits until it has ended. Because the record names one process, a second
 * command that does the same cannot stop the daemon's replacement.
 */
export async function endDaemon(record: DaemonRecord): Promise<void> {
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    signalProcess(record, signal);
    // A suspended process would not act on SIGTERM, and so would leave its agents running.
    signalProcess(record, "SIGCONT");
    await untilEnded([record], STOP_TIMEOUT_MS);
  }
}

/** Stops the broker if it is outdated. That is safe, because its state is all on disk and its clients reconnect. */
export async function endOutdatedBroker(env: Env): Promise<void> {
  const record = readRecord("broker", env);
  if (record && isOutdated("broker", record)) await endDaemon(record);
}

function launch(name: DaemonName, env: Env): Promise<StartReport> {
  const home = opalHome(env);
  const [node, script] = programCommand(`opal-${name}`);
  prepareHome(home);
  const logPath = daemonFiles(home, name).log;
  const log = openSync(logPath, "a", 0o600);
  // node:child_process is loaded only here, because importing it would make every hook slower.
  const { spawn } = process.getBuiltinModule("node:child_process");
  // This uses `spawn` because every command loads this module, and loading execa would double a command's time. It
  // falls back on the PATH because the Node that runs this process may have been removed since.
  const child = spawn(existsSync(node) ? node : "node", [script, name, "serve"], {
    cwd: home,
    env: { ...withoutAgentVariables(env), OPAL_HOME: home },
    detached: true,
    stdio: ["ignore", log, log, "ipc"],
  });
  closeSync(log);
  return new Promise<StartReport>((resolve, reject) => {
    const fail = (message: string) => reject(new OpalError("unavailable", message, { hint: `See ${logPath}.` }));
    child.once("message", resolve).once("error", reject);
    child.once("disconnect", () => fail(`The ${name} ended while it was starting.`));
    setTimeout(fail, START_TIMEOUT_MS, `The ${name} did not start in time.`).unref();
  }).finally(() => {
    if (child.connected) child.disconnect();
    child.unref();
  });
}

async function ensureRunning(name: DaemonName, env: Env): Promise<DaemonRecord> {
  if (name === "broker") await endOutdatedBroker(env);
  const deadline = Date.now() + START_TIMEOUT_MS;
  let nextLaunch = 0;
  while (Date.now() < deadline) {
    const record = runningDaemon(name, env);
    if (record) return record;
    if (Date.now() < nextLaunch) {
      await sleep(20);
      continue;
    }
    const { error } = await launch(name, env);
    if (error && error.code !== "conflict") throw OpalError.fromJSON(error);
    // If another daemon holds the lock, it is about to become ready or to exit, so wait before launching again.
    nextLaunch = Date.now() + 1000;
  }
  throw new OpalError("unavailable", `Another ${name} holds the lock but has not become ready.`, {
    hint: `See ${daemonFiles(opalHome(env), name).log}.`,
  });
}

const starting = new Map<string, Promise<DaemonRecord>>();

/** Starts the daemon unless it is running. If several processes do this at once, only one daemon starts. */
export function startDaemon(name: DaemonName, env: Env): Promise<DaemonRecord> {
  const key = `${name} ${opalHome(env)}`;
  const started = starting.get(key) ?? ensureRunning(name, env).finally(() => starting.delete(key));
  starting.set(key, started);
  return started;
}
