import { readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import type { ProcessEntry, ProcessRef, System } from "./system.ts";

const MS_PER_TICK = 10;

/** Returns nothing if the process has ended, or is another user's. */
function ifReadable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const procFile = (pid: number, name: string) => ifReadable(() => readFileSync(`/proc/${pid}/${name}`, "utf8"));
const folderOf = (pid: number) => ifReadable(() => readlinkSync(`/proc/${pid}/cwd`));
const argumentsOf = (pid: number) => procFile(pid, "cmdline")?.replace(/\0$/, "").split("\0");

function lookUp(pid: number): ProcessEntry | undefined {
  const stat = procFile(pid, "stat");
  if (!stat) return undefined;
  // The second field is the program's name, which may itself hold spaces and brackets.
  const [state, parentPid, groupId, ...rest] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  if (state === "Z") return undefined;
  return { pid, parentPid: Number(parentPid), groupId: Number(groupId), startedAt: `${rest[16]}` };
}

function table(): ProcessEntry[] {
  const ids = readdirSync("/proc").map(Number).filter(Boolean);
  return ids.flatMap((pid) => lookUp(pid) ?? []);
}

const withVariable = (setting: string) =>
  table().filter(({ pid }) => procFile(pid, "environ")?.split("\0").includes(setting));

/** Linux counts a process's start in ticks since the machine booted. */
function startTimeOf({ startedAt }: ProcessRef): number {
  const bootedAt = Date.now() - process.getBuiltinModule("node:os").uptime() * 1000;
  return bootedAt + Number(startedAt) * MS_PER_TICK;
}

/** Linux answers from `/proc`, which is fast enough to read afresh for each question. */
export const linux: System = {
  pollMs: 15,
  refresh: async () => {},
  lookUp,
  table,
  argumentsOf,
  withVariable,
  findWithVariable: async (setting) => withVariable(setting),
  workingFolderOf: async (pid) => folderOf(pid),
  programs: (test) =>
    table()
      .filter(({ pid }) => test(argumentsOf(pid) ?? []))
      .map((entry) => ({ pid: entry.pid, cwd: folderOf(entry.pid), startedAtMs: startTimeOf(entry) })),
  lockHolder(path) {
    const { ino } = statSync(path, { bigint: true });
    const lock = new RegExp(`FLOCK +\\w+ +WRITE +(-?\\d+) +\\w+:\\w+:${ino} `);
    const held = lock.exec(readFileSync("/proc/locks", "utf8"));
    return held ? { pid: Number(held[1]) > 0 ? Number(held[1]) : undefined } : undefined;
  },
};
