/** A process, told apart by its start time from a later one with the same id. */
export interface ProcessRef {
  pid: number;
  startedAt: string;
}

export interface ProcessEntry extends ProcessRef {
  parentPid: number;
  groupId: number;
}

export interface RunningProgram {
  pid: number;
  cwd: string | undefined;
  startedAtMs: number;
}

/** What Opal asks of the operating system about processes. A method throws when the system cannot be asked. */
export interface System {
  /** Reads the process table without blocking, so that the lookups that follow need not. */
  refresh(): Promise<void>;
  /** Returns nothing for a process that has ended. */
  lookUp(pid: number): ProcessEntry | undefined;
  /** Every live process. On macOS this is the table of the last `refresh`, if that was a moment ago. */
  table(): ProcessEntry[];
  /** The live processes that were started with this `NAME=value` in their environment. */
  withVariable(setting: string): ProcessRef[];
  /** The same without blocking, for a daemon. */
  findWithVariable(setting: string): Promise<ProcessRef[]>;
  /** The process's program and arguments. */
  argumentsOf(pid: number): string[] | undefined;
  workingFolderOf(pid: number): Promise<string | undefined>;
  /** The user's running programs whose arguments pass the test. */
  programs(test: (args: string[]) => boolean): RunningProgram[];
  /** The process that holds a `flock` on the file. Its id is missing if the system does not tell. */
  lockHolder(path: string): { pid: number | undefined } | undefined;
  /** How long to wait between two looks at whether a process has ended. */
  pollMs: number;
}
