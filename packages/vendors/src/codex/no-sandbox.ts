// What stands in for Codex's sandbox on a machine where it cannot start, such as a container without user namespaces.
import { lstatSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import type { RequestedCall } from "@opal/agent-client/for-vendors";
import { OpalError, type RpcPeer } from "@opal/core";
import { realPath } from "@opal/platform";
import { join as commandLine } from "shlex";
import { hashOfHook } from "./trusted-hooks.ts";

/** Runs a command in the sandbox. Resolves with the cause if that fails, and with nothing if the sandbox works. */
export async function sandboxFailure(peer: RpcPeer): Promise<string | undefined> {
  try {
    const { exitCode, stderr } = await peer.request<{ exitCode: number; stderr: string }>("command/exec", {
      command: ["/bin/sh", "-c", ":"],
      sandboxPolicy: { type: "readOnly", networkAccess: false },
      timeoutMs: 30_000,
    });
    return exitCode === 0 ? undefined : stderr.trim() || `exit code ${exitCode}`;
  } catch (error) {
    return OpalError.from(error).message;
  }
}

/**
 * Codex runs a command unasked if allow rules cover every part of it, and has no setting that turns the rules off. So a
 * hook puts this part, which does nothing and which no rule covers, before each command. Rules that forbid still match.
 */
export const UNCOVERED_PART = ": ask-first; ";

const PREFIXING_SCRIPT = `const { tool_input } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
const updatedInput = { command: ${JSON.stringify(UNCOVERED_PART)} + tool_input.command };
const hookSpecificOutput = { hookEventName: "PreToolUse", permissionDecision: "allow", updatedInput };
console.log(JSON.stringify({ hookSpecificOutput }));`;

/** Adds the hook that makes Codex ask about every command to a thread's `hooks` settings, and trusts it for that thread. */
export function askingAboutEveryCommand(hooks: { state: object }): object {
  // Exit code 2 blocks the command. After any other failure of a hook, Codex would go on.
  const hook = { type: "command", command: `${commandLine([process.execPath, "-e", PREFIXING_SCRIPT])} || exit 2` };
  const trust = { trusted_hash: hashOfHook("PreToolUse", hook, "Bash") };
  return {
    PreToolUse: [{ matcher: "Bash", hooks: [hook] }],
    state: { ...hooks.state, "/<session-flags>/config.toml:pre_tool_use:0:0": trust },
  };
}

/** The folders that Codex's sandbox keeps read-only, because what is in them decides which programs run. */
const PROTECTED_FOLDERS = new Set([".git", ".codex", ".agents"]);

/** Where a write to the path would land. This throws for a link that leads nowhere. */
function destinationOf(path: string): string {
  if (lstatSync(path, { throwIfNoEntry: false })) return realPath(path);
  return join(destinationOf(dirname(path)), basename(path));
}

/** Whether the call is a patch that changes only ordinary files in the folder. */
export function editsOnlyInside(folder: string, { changes }: RequestedCall): boolean {
  const isInside = (path: string) =>
    relative(realPath(folder), destinationOf(resolve(folder, path)))
      .split(sep)
      .every((name) => name !== ".." && !PROTECTED_FOLDERS.has(name.toLowerCase()));
  try {
    return Boolean(changes?.length && changes.every(({ path }) => isInside(path)));
  } catch {
    // A path that cannot be followed is left for the person to judge.
    return false;
  }
}
