import { spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@opal/core";
import { codexHome } from "./home.ts";

/** Codex holds a `flock` on a file for each thread that it has loaded. The file outlives a Codex that was killed. */
export function lockHolder(id: string, env: Env): { pid: number | undefined } | undefined {
  const path = join(codexHome(env), "thread-writer-locks", `${id}.lock`);
  const inode = statSync(path, { throwIfNoEntry: false, bigint: true })?.ino;
  if (inode === undefined) return undefined;
  if (process.platform === "linux") {
    const held = new RegExp(`FLOCK +\\w+ +WRITE +(-?\\d+) +\\w+:\\w+:${inode} `).exec(
      readFileSync("/proc/locks", "utf8"),
    );
    return held ? { pid: Number(held[1]) > 0 ? Number(held[1]) : undefined } : undefined;
  }
  const { error, stdout } = spawnSync("/usr/sbin/lsof", ["-t", "--", path], { encoding: "utf8" });
  if (error) return { pid: undefined };
  return stdout.trim() ? { pid: Number.parseInt(stdout, 10) } : undefined;
}
