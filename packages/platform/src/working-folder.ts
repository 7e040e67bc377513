import { isRunning, type ProcessRef } from "./processes.ts";

const LSOF_TIMEOUT_MS = 3000;

/** The folder that another process is in, if the system tells. */
export async function workingFolderOf(target: ProcessRef): Promise<string | undefined> {
  if (!isRunning(target)) return undefined;
  if (process.platform === "linux")
    return process
      .getBuiltinModule("node:fs/promises")
      .realpath(`/proc/${target.pid}/cwd`)
      .catch(() => undefined);
  const { execFile } = process.getBuiltinModule("node:child_process");
  const args = ["-a", "-p", String(target.pid), "-d", "cwd", "-Fn"];
  return new Promise((resolve) => {
    execFile("/usr/sbin/lsof", args, { timeout: LSOF_TIMEOUT_MS }, (_, stdout) =>
      resolve(/^n(.+)$/m.exec(stdout)?.[1]),
    );
  });
}
