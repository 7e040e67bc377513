import { constants } from "node:os";
import { type Env, OpalError } from "@opal/core";
import { execa } from "execa";

/** Hands this terminal to a program until it ends, and returns its exit code as a shell would. */
export async function runInTerminal(
  [program = "", ...args]: string[],
  options: { cwd: string; env: Env },
): Promise<number> {
  const child = execa(program, args, {
    ...options,
    extendEnv: false,
    stdio: "inherit",
    reject: false,
    cleanup: false,
    forceKillAfterDelay: false,
  });
  // A terminal sends Ctrl-C to the child as well, so those signals are not passed on a second time.
  const relay = (signal: NodeJS.Signals) =>
    (process.stdin.isTTY && (signal === "SIGINT" || signal === "SIGQUIT")) || child.kill(signal);
  const signals = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP"] as const;
  for (const signal of signals) process.on(signal, relay);
  const { exitCode, signal, originalMessage } = await child;
  for (const each of signals) process.off(each, relay);
  if (signal) return 128 + constants.signals[signal];
  if (exitCode === undefined)
    throw new OpalError("agent_failed", `${program} could not be started: ${originalMessage}`);
  return exitCode;
}
