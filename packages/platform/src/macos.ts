import type { ProcessEntry, System } from "./system.ts";

/** Loads node:child_process on demand, because importing it would make every hook slower on Linux too. */
const childProcess = () => process.getBuiltinModule("node:child_process");

/** Ids are reused only after a hundred thousand others, so a table this young is right about an id that is in use. */
const TABLE_LIFE_MS = 5000;
const TABLE_ARGUMENTS = ["-A", ...["state=", "pid=", "ppid=", "pgid=", "lstart="].flatMap((column) => ["-o", column])];
const COMMAND_COLUMNS = ["-o", "pid=", "-o", "command="];
const ENVIRONMENT_ARGUMENTS = ["-xwwE", ...COMMAND_COLUMNS];

const folderArguments = (pid: number) => ["-a", "-p", String(pid), "-d", "cwd", "-Fn"];
const folderIn = (printed: string) => /^n(.+)$/m.exec(printed)?.[1];

function parseTable(printed: string): Map<number, ProcessEntry> {
  const entries = printed.split("\n").flatMap((row) => {
    const [state, pid, parentPid, groupId, ...start] = row.trim().split(/\s+/);
    if (!state || state.startsWith("Z")) return [];
    return [{ pid: Number(pid), parentPid: Number(parentPid), groupId: Number(groupId), startedAt: start.join(" ") }];
  });
  // This process is always listed, so an empty table must not pass for "nothing runs".
  if (!entries.length) throw new Error("ps listed no processes.");
  return new Map(entries.map((entry) => [entry.pid, entry]));
}

/** Whether any process has this id. It costs one system call, and is true of a zombie too. */
function isInUse(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** macOS answers through `ps` and `lsof`. Each run costs tens of milliseconds, so one table serves many lookups. */
export function macOs({ ps = "/bin/ps", lsof = "/usr/sbin/lsof", timeoutMs = 5000 } = {}): System {
  const options = {
    encoding: "utf8",
    env: { LC_ALL: "C", TZ: "UTC" },
    maxBuffer: 2 ** 28,
    timeout: timeoutMs,
  } as const;
  const failure = (program: string, cause: Error) =>
    new Error(`Opal cannot see which programs run, because ${program} failed: ${cause.message}`, { cause });
  let latest: { entries: Map<number, ProcessEntry>; readAt: number } | undefined;

  // Both programs exit with 1 when nothing matches, which is no failure.
  function runBlocking(program: string, args: string[]): string {
    const { error, status, signal, stdout } = childProcess().spawnSync(program, args, options);
    if (error || status === null || status > 1)
      throw failure(program, error ?? new Error(`it ended with ${signal ?? status}`));
    return stdout;
  }

  function run(program: string, args: string[]): Promise<string> {
    return new Promise((resolve, reject) => {
      childProcess().execFile(program, args, options, (error, stdout) =>
        error && error.code !== 1 ? reject(failure(program, error)) : resolve(stdout),
      );
    });
  }

  function keepTable(printed: string): Map<number, ProcessEntry> {
    latest = { entries: parseTable(printed), readAt: Date.now() };
    return latest.entries;
  }

  const recentTable = () =>
    latest && Math.abs(Date.now() - latest.readAt) < TABLE_LIFE_MS ? latest.entries : undefined;
  const readTable = () => keepTable(runBlocking(ps, TABLE_ARGUMENTS));
  const refresh = async () => void keepTable(await run(ps, TABLE_ARGUMENTS));

  /** A process that is missing from the table may have started since that was read. */
  const lookUp = (pid: number) => (isInUse(pid) ? (recentTable()?.get(pid) ?? readTable().get(pid)) : undefined);

  /** `ps` joins the arguments with spaces, so an argument that holds a space comes back as two. */
  const commandsIn = (printed: string) =>
    printed.split("\n").flatMap((row) => {
      const [pid, ...args] = row.trim().split(/ +/);
      return pid ? [{ pid: Number(pid), args }] : [];
    });

  const markedIn = (printed: string, setting: string) =>
    printed
      .split("\n")
      .flatMap((row) => (`${row} `.includes(` ${setting} `) && lookUp(Number.parseInt(row, 10))) || []);

  return {
    pollMs: 50,
    refresh,
    lookUp,
    table: () => [...(recentTable() ?? readTable()).values()].filter(({ pid }) => isInUse(pid)),
    withVariable: (setting) => markedIn(runBlocking(ps, ENVIRONMENT_ARGUMENTS), setting),
    async findWithVariable(setting) {
      const printed = await run(ps, ENVIRONMENT_ARGUMENTS);
      await refresh();
      return markedIn(printed, setting);
    },
    argumentsOf: (pid) => commandsIn(runBlocking(ps, ["-ww", "-p", String(pid), ...COMMAND_COLUMNS]))[0]?.args,
    workingFolderOf: async (pid) => folderIn(await run(lsof, folderArguments(pid))),
    programs: (test) =>
      commandsIn(runBlocking(ps, ["-xww", ...COMMAND_COLUMNS])).flatMap(({ pid, args }) => {
        const entry = test(args) && lookUp(pid);
        if (!entry) return [];
        const cwd = folderIn(runBlocking(lsof, folderArguments(pid)));
        if (cwd === undefined && isInUse(pid)) throw failure(lsof, new Error(`it named no folder for process ${pid}`));
        return [{ pid, cwd, startedAtMs: Date.parse(`${entry.startedAt} UTC`) }];
      }),
    // macOS does not list locks, so having the file open counts as holding its lock.
    lockHolder(path) {
      const printed = runBlocking(lsof, ["-t", "--", path]).trim();
      return printed ? { pid: Number.parseInt(printed, 10) } : undefined;
    },
  };
}
