import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** A process, told apart by its start time from a later one with the same id. */
export interface ProcessRef {
  pid: number;
  startedAt: string;
}

interface ProcessEntry extends ProcessRef {
  parentPid: number;
  groupId: number;
}

function fromProc(pid: number): ProcessEntry[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    // The second field is the program's name, which may itself hold spaces and brackets.
    const [state, parentPid, groupId, ...rest] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return state === "Z"
      ? []
      : [{ pid, parentPid: Number(parentPid), groupId: Number(groupId), startedAt: `${rest[16]}` }];
  } catch {
    return [];
  }
}

function fromPs(selection: string[]): ProcessEntry[] {
  const columns = ["state=", "pid=", "ppid=", "pgid=", "lstart="].flatMap((column) => ["-o", column]);
  // Not execFileSync: `ps` exits with 1 when no process matches.
  const { stdout } = spawnSync("/bin/ps", [...columns, ...selection], {
    encoding: "utf8",
    env: { LC_ALL: "C", TZ: "UTC" },
  });
  return stdout.split("\n").flatMap((row) => {
    const [state, pid, parentPid, groupId, ...start] = row.trim().split(/\s+/);
    if (!state || state.startsWith("Z")) return [];
    return [{ pid: Number(pid), parentPid: Number(parentPid), groupId: Number(groupId), startedAt: start.join(" ") }];
  });
}

function lookUp(pid: number): ProcessEntry | undefined {
  return (process.platform === "linux" ? fromProc(pid) : fromPs(["-p", String(pid)]))[0];
}

/** Every live process. */
export function processTable(): ProcessEntry[] {
  if (process.platform !== "linux") return fromPs(["-A"]);
  return readdirSync("/proc").map(Number).filter(Boolean).flatMap(fromProc);
}

/** The live processes that were started with this variable set to this value. */
export function processesWith(name: string, value: string): ProcessRef[] {
  const setting = `${name}=${value}`;
  if (process.platform !== "linux") {
    const { stdout } = spawnSync("/bin/ps", ["-xwwE", "-o", "pid=", "-o", "command="], {
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
    const rows = stdout.split("\n").filter((row) => `${row} `.includes(` ${setting} `));
    return rows.flatMap((row) => processRef(Number.parseInt(row, 10)) ?? []);
  }
  return processTable().filter(({ pid }) => {
    try {
      return readFileSync(`/proc/${pid}/environ`, "utf8").split("\0").includes(setting);
    } catch {
      return false;
    }
  });
}

export function processRef(pid: number): ProcessRef | undefined {
  const entry = lookUp(pid);
  return entry && { pid, startedAt: entry.startedAt };
}

export function isRunning({ pid, startedAt }: ProcessRef): boolean {
  return lookUp(pid)?.startedAt === startedAt;
}

/** The process, then its parent, and so on up. */
export function* lineage(pid: number): Generator<ProcessRef> {
  for (let entry = lookUp(pid); entry && entry.pid > 1; entry = lookUp(entry.parentPid)) yield entry;
}

/** Signals the process, unless it has ended and its id may be another's. */
export function signalProcess(target: ProcessRef, signal: NodeJS.Signals): void {
  try {
    if (isRunning(target)) process.kill(target.pid, signal);
  } catch {
    // It ended between the look and the signal.
  }
}

/** Whether all the processes ended in time. It has to look again and again: only a parent is told of an exit. */
export async function untilEnded(processes: ProcessRef[], timeoutMs: number): Promise<boolean> {
  const deadline = Date.now() + timeoutMs;
  while (processes.some(isRunning)) {
    if (Date.now() > deadline) return false;
    await sleep(15);
  }
  return true;
}
