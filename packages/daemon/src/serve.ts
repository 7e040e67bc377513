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

/** Resolves when the daemon is told to stop, or when nobody could find it any more. */
function untilUnwanted(landmarks: string[]): Promise<string> {
  return new Promise((resolve) => {
    for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, resolve);
    for (const path of landmarks) {
      try {
        watch(dirname(path), () => existsSync(path) || resolve(`${path} was removed`));
      } catch (error) {
        // The system's limit on watches is no reason to refuse service.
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
      hint: "See that the disk has room.",
      cause,
    });
  }
}

/** Takes the lock, starts the service and publishes its record. If the record cannot be written, the service is stopped again. */
async function open(name: DaemonName, home: string, start: (home: string) => Promise<Service>) {
  const build = buildOf(name);
  const files = daemonFiles(home, name);
  prepareHome(home);
  // First, since a start that fails is tried again by every hook.
  keepLog(files.log);
  const unlock = tryLock(files.lock);
  if (!unlock)
    throw new OpalError("conflict", `The ${name} is already running.`, { hint: `Stop it with \`opal ${name} stop\`.` });
  // Before the service starts, so that on a full disk the bridge fails without having woken any agent.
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
  // Past a limit on the size of files, the write is to fail, as on a full disk.
  process.on("SIGXFSZ", () => {});
  // One request's failure must not take every agent's daemon down.
  process.on("unhandledRejection", (error) => console.error(`unexpected: ${(error as Error)?.stack ?? error}`));
  const { unlock, service } = await open(name, home, start).catch(async (error) => {
    await reportStart({ error: OpalError.from(error).toJSON() });
    // Once the error is printed. Whatever the service had opened would keep alive a daemon that nobody can find.
    setImmediate(() => process.exit(1));
    throw error;
  });

  const path = daemonFiles(home, name).record;
  const unwanted = untilUnwanted(service.socket ? [path, service.socket] : [path]);
  console.error(`The ${name} ${VERSION} is ready at ${service.url ?? service.socket}, as process ${process.pid}.`);
  await reportStart({});

  const reason = await unwanted;
  console.error(`Stopping: ${reason}.`);
  // Ctrl-C is a stop on purpose. SIGTERM need not be: the system sends it before a reboot.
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
