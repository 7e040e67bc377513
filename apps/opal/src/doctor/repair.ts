import { join } from "node:path";
import { daemonFiles, prepareHome, runningDaemon, startDaemon, stopDaemon } from "@opal/client";
import { type Env, OpalError, opalHome } from "@opal/core";
import {
  DamagedDatabase,
  type DatabaseName,
  databaseNames,
  inspectDatabase,
  type Repair,
  repairDatabase,
  tryLock,
} from "@opal/store";
import { gatherEvidence } from "@opal/vendors";

/** Locking takes several attempts if an agent's hook restarts the daemon just after the repair has stopped it. */
const LOCK_ATTEMPTS = 20;

const CONTENTS: Record<DatabaseName, string> = {
  broker: "mail, threads, tasks and links",
  bridge: "resident agents, with their turns and events",
  twins: "the records of which sessions are one conversation",
};

export interface RepairReport {
  name: string;
  /** What the new file was made from. */
  outcome: string;
  /** What may be lost. */
  loss: string;
  /** Where the damaged file is, unless it was missing. */
  kept: string | undefined;
}

function isDamaged(home: string, name: DatabaseName): boolean {
  try {
    inspectDatabase(home, name);
    return false;
  } catch (error) {
    // Any other failure, such as a newer format, is for the checks to report.
    return error instanceof DamagedDatabase;
  }
}

function describe(name: DatabaseName, { salvaged, backedUpAt, incomplete }: Repair) {
  if (!incomplete.length) return { outcome: "rebuilt from the damaged file", loss: "Every row could be read." };
  const what = salvaged ? `Rows of ${incomplete.join(", ").replaceAll("_", " ")}` : `Changes to ${CONTENTS[name]}`;
  if (backedUpAt) {
    return {
      outcome: salvaged ? "rebuilt from the damaged file and its backup" : "restored from its backup",
      loss: `${what} from after ${backedUpAt.toISOString()} may be lost, and work that was waiting then may be done again.`,
    };
  }
  if (salvaged) return { outcome: "salvaged, as there is no sound backup", loss: `${what} may be lost.` };
  return {
    outcome: "started afresh, as nothing could be read and there is no sound backup",
    loss: `All that it held is lost: ${CONTENTS[name]}.`,
  };
}

/** Stops the database's daemon, if it has one, and takes its lock. Returns a function that releases the lock. */
async function stopWritersAndLock(name: DatabaseName, env: Env): Promise<() => void> {
  const home = opalHome(env);
  prepareHome(home);
  for (let attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
    if (name !== "twins" && runningDaemon(name, env)) await stopDaemon(name, env);
    const unlock = tryLock(name === "twins" ? join(home, "twins.lock") : daemonFiles(home, name).lock);
    if (unlock) return unlock;
  }
  throw new OpalError("conflict", `${name}.db is in use, so it was not repaired.`, { hint: "Try again." });
}

/** Repairs each damaged database of the home. A daemon that has to be stopped for that is started again. */
export async function repairDatabases(env: Env): Promise<RepairReport[]> {
  // The broker is not asked who is calling, since its own database may be the damaged one.
  if (gatherEvidence(env).underAgent) {
    throw new OpalError("forbidden", "Only the human repairs Opal's databases.", {
      hint: "Ask them to run it in a terminal of their own.",
    });
  }
  const home = opalHome(env);
  const running = (["broker", "bridge"] as const).filter((name) => runningDaemon(name, env));
  const reports: RepairReport[] = [];
  for (const name of databaseNames.filter((each) => isDamaged(home, each))) {
    const unlock = await stopWritersAndLock(name, env);
    try {
      // Another repair may have come first, or the daemon's last writes may have covered the damage.
      if (!isDamaged(home, name)) continue;
      const repair = repairDatabase(home, name);
      reports.push({ name: `${name}.db`, ...describe(name, repair), kept: repair.kept });
    } finally {
      unlock();
    }
  }
  // A daemon that cannot start must not hide what the repair has done. The next command that needs it says why.
  for (const name of running) if (!runningDaemon(name, env)) await startDaemon(name, env).catch(() => {});
  return reports;
}
