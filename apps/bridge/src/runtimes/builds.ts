import { mkdirSync, mkdtempSync, renameSync, symlinkSync } from "node:fs";
import { readdir, readlink, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { OpalError } from "@opal/core";
import { realPath } from "@opal/platform";
import { withLock } from "@opal/store";

const BUILD = /^opal-build-\w{6}$/;
const LOCK_WAIT_MS = 30 * 60_000;

/** Runs `work` while no other process installs into `dir`. */
export async function withInstallLock<Result>(dir: string, onWait: () => void, work: () => Promise<Result>) {
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  const onTimeout = () =>
    new OpalError("timeout", `Another installation into ${dir} has not finished after 30 minutes.`);
  return withLock(join(dir, "install.lock"), { timeoutMs: LOCK_WAIT_MS, onWait, onTimeout }, work);
}

/**
 * Calls `fill` to make a new build, and only then points `current` at it, so a failed installation changes nothing.
 * A build is never moved, since a venv knows its own path. Call it with the lock held.
 */
export async function replaceBuild(dir: string, fill: (build: string) => Promise<void>): Promise<void> {
  const build = mkdtempSync(join(realPath(dir), "opal-build-"));
  const target = (link: string) => readlink(join(dir, link)).catch(() => undefined);
  const point = (link: string, name: string) => {
    symlinkSync(name, join(build, link));
    renameSync(join(build, link), join(dir, link));
  };
  try {
    await fill(build);
    // Keep the replaced build, because running agents may still load files from it.
    const replaced = await target("current");
    if (replaced) point("previous", replaced);
    point("current", basename(build));
  } finally {
    const kept = [await target("current"), await target("previous")];
    for (const name of await readdir(dir))
      if (BUILD.test(name) && !kept.includes(name)) await rm(join(dir, name), { recursive: true, maxRetries: 3 });
  }
}
