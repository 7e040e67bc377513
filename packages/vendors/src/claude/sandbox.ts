import type { StartOptions } from "@opal/agent-client/for-vendors";
import { execa } from "execa";
import which from "which";

/** Every command runs in the sandbox and unasked. Without a sandbox Claude Code exits, instead of running them bare. */
export const SANDBOX_SETTINGS = {
  sandbox: { enabled: true, autoAllowBashIfSandboxed: true, allowUnsandboxedCommands: false, failIfUnavailable: true },
};

const TRIAL_TIMEOUT_MS = 30_000;

/** Says why Claude Code's sandbox cannot start, if it cannot. Many containers have bubblewrap but forbid what it needs. */
export async function sandboxObstacle({ env }: StartOptions): Promise<string | undefined> {
  if (process.platform !== "linux") return undefined;
  const missing = ["bwrap", "socat"].filter((name) => !which.sync(name, { path: env.PATH ?? "", nothrow: true }));
  if (missing.length) return `it needs ${missing.join(" and ")} on the PATH`;
  const trial = [
    "--ro-bind",
    "/",
    "/",
    "--dev",
    "/dev",
    "--unshare-net",
    "--unshare-pid",
    "--proc",
    "/proc",
    "/bin/sh",
    "-c",
    ":",
  ];
  const { failed, stderr } = await execa("bwrap", trial, {
    env,
    extendEnv: false,
    stdin: "ignore",
    reject: false,
    timeout: TRIAL_TIMEOUT_MS,
  });
  return failed ? stderr || "bwrap does not work here" : undefined;
}

export const noSandboxNotice = (obstacle: string): string =>
  `Claude Code's sandbox cannot start (${obstacle}). Edits in its folder are allowed, and commands that do more than read are asked about.`;

/** The sandbox's settings that are in force, once Claude Code has merged Opal's with the user's and the organisation's. */
export interface SandboxInForce {
  enabled?: boolean;
  allowUnsandboxedCommands?: boolean;
  failIfUnavailable?: boolean;
  excludedCommands?: string[];
  filesystem?: { disabled?: boolean };
}

export const isStrict = (sandbox: SandboxInForce): boolean =>
  Boolean(
    sandbox.enabled &&
      sandbox.failIfUnavailable &&
      sandbox.allowUnsandboxedCommands === false &&
      !sandbox.filesystem?.disabled,
  );

/** Whether a command is sure to run in the sandbox. It is not if it so much as mentions a program that is excluded. */
export function confines(sandbox: SandboxInForce, command: string): boolean {
  const unquoted = (text: string) => text.replace(/\\\n|["'\\]/g, "");
  const programs = (sandbox.excludedCommands ?? []).map((pattern) =>
    unquoted(pattern)
      .trim()
      .replace(/[\s:*].*/s, ""),
  );
  return isStrict(sandbox) && !programs.some((program) => unquoted(command).includes(program));
}
