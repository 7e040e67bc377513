import { setTimeout as sleep } from "node:timers/promises";
import { systemCode } from "@opal/core";
import { openPrivate } from "./database.ts";

/**
 * Takes the lock at `path` and returns its release, or nothing if another process holds it.
 * It is SQLite's own file lock, which the system releases when the holder dies: it is never stale.
 */
export function tryLock(path: string): (() => void) | undefined {
  // Two that come at the same instant can each block the other; a short wait settles it.
  const file = openPrivate(path, { timeout: 50 });
  try {
    file.pragma("journal_mode = MEMORY");
    file.exec("BEGIN EXCLUSIVE");
    return () => file.close();
  } catch (error) {
    file.close();
    if (systemCode(error) === "SQLITE_BUSY") return undefined;
    throw error;
  }
}

interface LockWait {
  timeoutMs: number;
  /** Makes the error for a wait that has run out. */
  onTimeout(): Error;
  /** Is called once, when the wait has become long enough for a person to notice. */
  onWait?: (() => void) | undefined;
  signal?: AbortSignal | undefined;
}

/** Most holders are done sooner than this, and a wait for one of those is not worth a remark. */
const QUIET_WAIT_MS = 1000;

/** Runs `work` while this process holds the lock at `path`, after waiting for any other holder. */
export async function withLock<Result>(path: string, wait: LockWait, work: () => Promise<Result>): Promise<Result> {
  const start = performance.now();
  let { onWait } = wait;
  for (;;) {
    wait.signal?.throwIfAborted();
    const unlock = tryLock(path);
    if (unlock) {
      try {
        return await work();
      } finally {
        unlock();
      }
    }
    const waitedMs = performance.now() - start;
    if (waitedMs > wait.timeoutMs) throw wait.onTimeout();
    if (waitedMs > QUIET_WAIT_MS) {
      onWait?.();
      onWait = undefined;
    }
    // Each attempt blocks for a moment, so a long wait tries less often. Chance keeps two waiters out of step.
    await sleep(Math.min(10 + waitedMs / 10, 500) + Math.random() * 40);
  }
}
