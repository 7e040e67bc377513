import { existsSync, rmSync, watch } from "node:fs";
import { dirname } from "node:path";
import {
  bridgeWantedFile,
  buildOf,
  type DaemonName,
  type DaemonRecord,
  daemonFiles,
  prepareHome,
  type StartReport,
} from "@opal/client";
import { OpalError, opalHome, VERSION } from "@opal/core";
import { processRef } from "@opal/platform";
import { tryLock } from "@opal/store";
import writeFileAtomic from "write-file-atomic";
import { keepLog } from "./log.ts";

export interface Service {
  url?: string;
  socket?: string;
  stop(): Promise<void>;
}

/** Resolves with the reason for stopping: a signal, or the removal of a file that clients need to find the daemon. */
function untilStopRequested(requiredFiles: string[]): Promise<string> {
  return new Promise((resolve) => {
    for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, resolve);
    for (const path of requiredFiles) {
      try {
        watch(dirname(path), () => existsSync(path) || resolve(`${path} was removed`));
      } catch (error) {
        // The daemon can serve without this watch, which fails when the system has reached its limit on watches.
        console.error(error);
      }
    }
  });
}

function reportStart(report: StartReport): Promise<unknown> {
  return new Promise((resolve) => (process.connected ? process.send?.(report, resolve) : resolve(null)));
}

function writeRunFile(path: string, text: string): void {
  try {
    writeFileAtomic.sync(path, text, { mode: 0o600, fsync: false });
  } catch (cause) {
    throw new OpalError("storage_failed", `${path} could not be written: ${(cause as Error).message}`, {
      hint: "Check that the disk has free space.",
      cause,
    });
  }
}

/** Takes the lock, starts the service and publishes its record. If the record cannot be written, the service is stopped again. */
async function startService(name: DaemonName, home: string, start: (home: string) => Promise<Service>) {
  const build = buildOf(name);
  const files = daemonFiles(home, name);
  prepareHome(home);
  // Rotate the log before anything can fail, because every hook retries a failed start and adds to the log.
  keepLog(files.log);
  const unlock = tryLock(files.lock);
  if (!unlock)
    throw new OpalError("conflict", `The ${name} is already running.`, { hint: `Stop it with \`opal ${name} stop\`.` });
  // Write this file before the service starts, so that on a full disk the bridge fails before it wakes any agent.
  if (name === "bridge") writeRunFile(bridgeWantedFile(home), `${process.pid}\n`);
  const service = await start(home);
  const record: DaemonRecord = {
    pid: process.pid,
    startedAt: "",
    ...processRef(process.pid),
    version: VERSION,
    build,
    url: service.url,
  };
  try {
    writeRunFile(files.record, JSON.stringify(record));
  } catch (error) {
    await service.stop().catch(console.error);
    throw error;
  }
  return { unlock, service };
}

/** Runs this process as the one daemon of that name for this home, until it is stopped. */
export async function serve(name: DaemonName, start: (home: string) => Promise<Service>): Promise<never> {
  const home = opalHome(process.env);
  // Ignore this signal, so that a write past the file size limit fails like any write to a full disk.
  process.on("SIGXFSZ", () => {});
  // One request's failure must not take every agent's daemon down.
  process.on("unhandledRejection", (error) => console.error(`unexpected: ${(error as Error)?.stack ?? error}`));
  const { unlock, service } = await startService(name, home, start).catch(async (error) => {
    await reportStart({ error: OpalError.from(error).toJSON() });
    // Exit once the error has been printed. Open handles would otherwise keep alive a daemon that nobody can find.
    setImmediate(() => process.exit(1));
    throw error;
  });

  const path = daemonFiles(home, name).record;
  const stopRequested = untilStopRequested(service.socket ? [path, service.socket] : [path]);
  console.error(`The ${name} ${VERSION} is ready at ${service.url ?? service.socket}, as process ${process.pid}.`);
  await reportStart({});

  const reason = await stopRequested;
  console.error(`Stopping: ${reason}.`);
  // Ctrl-C means that the bridge should stay stopped. SIGTERM may not, since the system sends it before a reboot.
  if (name === "bridge" && reason === "SIGINT") rmSync(bridgeWantedFile(home), { force: true });
  rmSync(path, { force: true });
  try {
    await service.stop();
  } catch (error) {
    console.error(error);
    process.exit(1);
  }
  unlock();
  process.exit(0);
}
