// Claude Code has no command that lends out its sandbox, so this confines a command with the programs that it uses:
// bubblewrap on Linux, and Seatbelt on macOS.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { StartOptions } from "@opal/agent-client/for-vendors";
import { realPath } from "@opal/platform";
import which from "which";

/** These stay read-only in the folder, because they name programs that would later run outside the sandbox. */
const PROTECTED = [".git", ".claude", ".mcp.json"];

const existing = (paths: string[]) => [...new Set(paths.filter(existsSync).map((path) => realPath(path)))];

function seatbelt(writable: string[], readOnly: string[]): string[] {
  const subpaths = (paths: string[]) => paths.map((path) => `(subpath ${JSON.stringify(path)})`).join(" ");
  const profile = [
    "(version 1) (allow default) (deny network*) (deny file-write*) (deny appleevent-send) (deny lsopen)",
    `(allow file-write* ${subpaths(["/dev", ...writable])})`,
    ...(readOnly.length ? [`(deny file-write* ${subpaths(readOnly)})`] : []),
  ];
  return ["/usr/bin/sandbox-exec", "-p", profile.join("\n")];
}

export function commandSandbox({ cwd, env }: Pick<StartOptions, "cwd" | "env">): string[] {
  const writable = existing(["/tmp", env.TMPDIR ?? "/tmp", cwd]);
  const readOnly = existing(PROTECTED.map((name) => join(cwd, name)));
  if (process.platform === "darwin") return seatbelt(writable, readOnly);
  return [
    which.sync("bwrap", { path: env.PATH ?? "", nothrow: true }) ?? "bwrap",
    ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
    ...writable.flatMap((path) => ["--bind", path, path]),
    ...readOnly.flatMap((path) => ["--ro-bind", path, path]),
    ...["--unshare-net", "--unshare-pid", "--die-with-parent", "--cap-drop", "ALL", "--"],
  ];
}
