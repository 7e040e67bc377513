import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { type Env, OpalError } from "@opal/core";
import { processRef } from "@opal/platform";
import { execa } from "execa";
import { endProcessTree } from "./process-tree.ts";
import { TREE_VARIABLE } from "./variables.ts";

const OUTPUT_KEPT = 2 ** 17;
/** How long to wait for the last output, in case a process that could not be found holds the pipe open. */
const LAST_OUTPUT_MS = 2000;

/**
 * Runs its arguments with no input and with both outputs in one pipe. A watcher kills the process group when the
 * caller's pipe closes, which happens even if the caller is killed.
 */
const WATCHED = 'exec 3<&0 </dev/null; ( (read _ <&3; kill -s KILL 0) >/dev/null 2>&1 & ); exec "$@" 3<&- 2>&1';

interface Run {
  cwd: string;
  env: Env;
  /** The mark of the command's process tree, by which another process can end it too. */
  mark: string;
  seconds: number;
  signal: AbortSignal;
}

/**
 * Runs a command until it exits, its time is up or the signal aborts, and then ends all that it started. It throws
 * after an abort. `ending` says how the command ended, and `output` is the end of what it printed.
 */
export async function runToEnd(command: string[], { cwd, env, mark, seconds, signal }: Run) {
  signal.throwIfAborted();
  const child = execa("/bin/sh", ["-c", WATCHED, "sh", ...command], {
    cwd,
    env: { ...env, [TREE_VARIABLE]: mark },
    extendEnv: false,
    detached: true,
    buffer: false,
    stderr: "ignore",
    reject: false,
  });
  const { pid } = child;
  if (!pid)
    throw new OpalError("agent_failed", `A command could not be started in ${cwd}: ${(await child).originalMessage}`);
  const tree = { pid, startedAt: processRef(pid)?.startedAt ?? "", mark };
  let output = "";
  child.stdout.setEncoding("utf8").on("data", (text: string) => {
    output = (output + text).slice(-OUTPUT_KEPT);
  });

  const waiting = new AbortController();
  const timedOut = await Promise.race([
    new Promise<boolean>((resolve) => child.once("exit", () => resolve(false))),
    sleep(seconds * 1000, true, { signal: AbortSignal.any([signal, waiting.signal]) }).catch(() => false),
  ]);
  waiting.abort();
  await endProcessTree(tree);
  // Once the command has exited, a process that has cleared its environment is known only by its group.
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // The group is empty, as it usually is.
  }
  await Promise.race([child, sleep(LAST_OUTPUT_MS, undefined, { ref: false })]);
  child.stdout.destroy();
  signal.throwIfAborted();

  const exit = child.signalCode ? `was ended by ${child.signalCode}` : `exited with code ${child.exitCode}`;
  return {
    exitCode: timedOut ? null : child.exitCode,
    ending: timedOut ? `was stopped at its time limit of ${seconds} s` : exit,
    output: stripVTControlCharacters(output),
  };
}
