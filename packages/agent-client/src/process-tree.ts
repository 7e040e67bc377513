import {
  findProcessesWith,
  isRunning,
  type ProcessRef,
  processTable,
  refreshProcesses,
  signalProcess,
  untilEnded,
} from "@opal/platform";
import { TREE_VARIABLE } from "./variables.ts";

const GRACE_MS = 2000;

/** An agent's program and all that it started. It can be stored, and ended by another process. */
export interface ProcessTree extends ProcessRef {
  /** A value that children inherit in their environment. It identifies even a child that has left its parent and its group. */
  mark: string;
}

/** Those of these processes that still run, with their descendants and the members of their process groups. */
export async function relatives(roots: ProcessRef[]): Promise<ProcessRef[]> {
  await refreshProcesses();
  const table = processTable();
  const ids = new Set(roots.filter(isRunning).map(({ pid }) => pid));
  for (const id of ids) {
    for (const entry of table) if (entry.parentPid === id || entry.groupId === id) ids.add(entry.pid);
  }
  return table.filter(({ pid }) => ids.has(pid));
}

/** Ends a whole tree, including the members that are `known` already, with SIGTERM first and then with SIGKILL. */
export async function endProcessTree(tree: ProcessTree, known: ProcessRef[] = []): Promise<void> {
  let members = known;
  for (const signal of ["SIGTERM", "SIGKILL", "SIGKILL"] as const) {
    // The members are looked up again in each round, to find processes that were started meanwhile.
    members = await relatives([tree, ...members, ...(await findProcessesWith(TREE_VARIABLE, tree.mark))]);
    if (!members.length) return;
    for (const member of members) signalProcess(member, signal);
    await untilEnded(members, GRACE_MS);
  }
}
