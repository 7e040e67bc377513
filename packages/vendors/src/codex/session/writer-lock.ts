import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@opal/core";
import { lockHolder as holderOfLock } from "@opal/platform";
import { codexHome } from "../home.ts";

/** Codex holds a `flock` on a file for each thread that it has loaded. The file outlives a Codex that was killed. */
export function lockHolder(id: string, env: Env): { pid: number | undefined } | undefined {
  const path = join(codexHome(env), "thread-writer-locks", `${id}.lock`);
  return existsSync(path) ? holderOfLock(path) : undefined;
}
