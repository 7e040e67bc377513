// Asks git whether the refs that tasks refer to exist.
import { existsSync } from "node:fs";
import type { Broker } from "../context.ts";
import { tasksOf } from "./records.ts";

const GIT_TIMEOUT_MS = 10_000;

/** Whether git says that the repository has no such commit. If git cannot answer, the commit may still exist. */
export function lacksCommit(cwd: string, ref: string): Promise<boolean> {
  const { execFile } = process.getBuiltinModule("node:child_process");
  // The broker may have been started from a git hook, whose variables name another repository.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_")));
  const args = ["rev-parse", "--verify", "--quiet", `${ref}^{commit}`];
  return new Promise((resolve) =>
    execFile("git", args, { cwd, env, timeout: GIT_TIMEOUT_MS }, (error) => resolve(error?.code === 1)),
  );
}

/** Forgets the tasks that ended before `cutoff`, except those whose unmerged branch or kept worktree still exists. */
export async function forgetOldTasks(broker: Broker, cutoff: number): Promise<void> {
  const workIsGone: string[] = [];
  for (const { id, cwd, changes } of tasksOf(broker).unsettledBefore(cutoff)) {
    if (changes?.worktree && existsSync(changes.worktree)) continue;
    if (!changes?.branch || !existsSync(cwd) || (await lacksCommit(cwd, `refs/heads/${changes.branch}`)))
      workIsGone.push(id);
  }
  await broker.store.write(() => tasksOf(broker).forgetBefore(cutoff, workIsGone));
}
