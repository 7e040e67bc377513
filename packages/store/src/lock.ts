import { setTimeout as sleep } from "node:timers/promises";
import { systemCode } from "@opal/core";
import { openPrivate } from "./database.ts";

/**
 * Takes the lock at `path` and returns a function that releases it, or undefined if another process holds it. The lock
 * is SQLite's own file lock. The system releases it when its holder dies, so it is never stale.
 */
export function tryLock(path: string): (() => void) | undefined {
  // Two processes that try at the same instant can block each other, and a short timeout lets one of them win.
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

/** A wait shorter than this is common, so `onWait` is not called for it. */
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
    // Each attempt blocks for a moment, so a long wait tries less often. The random part keeps two waiters apart.
    await sleep(Math.min(10 + waitedMs / 10, 500) + Math.random() * 40);
  }
}
