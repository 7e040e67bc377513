import { spawnSync } from "node:child_process";
import { readFileSync, readlinkSync, statSync } from "node:fs";
import { uptime } from "node:os";
import type { Env } from "@opal/core";
import { type ProcessRef, processTable } from "@opal/platform";
import type { SessionAddress } from "@opal/session/for-vendors";
import { bytesAt } from "@opal/session/for-vendors";
import { projectOf } from "./home.ts";
import { headerField } from "./log.ts";
import { SIGNED_ENDING } from "./writer.ts";

/** The program itself, or Node running it. Not a command that only mentions it. */
const GEMINI =
  /^(?:[^\0]*\b(?:node|nodejs|bun)\0(?:-[^\0]*\0)*)?(?:[^\0]*\/)?(?:gemini(?:\.js)?|gemini-cli\/dist\/index\.js)(?:\0|$)/;
const MS_PER_TICK = 10;
/** Start times are known to a second. */
const SLACK_MS = 1000;

const printed = (program: string, ...args: string[]) =>
  spawnSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 28 }).stdout ?? "";

interface Running {
  pid: number;
  cwd: string | undefined;
  since: number;
}

function fromProc({ pid, startedAt }: ProcessRef): Running[] {
  try {
    if (!GEMINI.test(readFileSync(`/proc/${pid}/cmdline`, "utf8"))) return [];
    const since = Date.now() - uptime() * 1000 + Number(startedAt) * MS_PER_TICK;
    return [{ pid, cwd: readlinkSync(`/proc/${pid}/cwd`), since }];
  } catch {
    // It has ended, or is another user's.
    return [];
  }
}

function runningGeminis(): Running[] {
  const table = processTable();
  if (process.platform === "linux") return table.flatMap(fromProc);
  return printed("/bin/ps", "-xww", "-o", "pid=", "-o", "command=")
    .split("\n")
    .flatMap((row) => {
      const [pid = "", ...words] = row.trim().split(/ +/);
      const entry = GEMINI.test(words.join("\0")) && table.find((each) => each.pid === Number(pid));
      if (!entry) return [];
      const cwd = /^n(.*)$/m.exec(printed("/usr/sbin/lsof", "-a", "-p", pid, "-d", "cwd", "-Fn"))?.[1];
      return [{ pid: entry.pid, cwd, since: Date.parse(`${entry.startedAt} UTC`) }];
    });
}

/**
 * Gemini takes no lock and keeps no file open, but it writes to a session as soon as it loads it. So the holder
 * can only be a Gemini that runs in the session's project, and already did when Gemini last wrote to the file.
 */
export function holderOf({ path }: SessionAddress, env: Env): { pid: number } | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  const { length } = SIGNED_ENDING;
  if (bytesAt(path, Math.max(stats.size - length, 0), length).toString() === SIGNED_ENDING) return undefined;
  const project = projectOf(path, headerField(path, "projectHash"), env);
  const holder = runningGeminis().find(({ cwd, since }) => cwd === project && since < stats.mtimeMs + SLACK_MS);
  return holder && { pid: holder.pid };
}
