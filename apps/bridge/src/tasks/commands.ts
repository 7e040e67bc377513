// Runs a task's set-up and check commands.
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { endProcessTree, runToEnd } from "@opal/agent-client";
import type { Assignment } from "@opal/client";
import { type Env, loadConfig, OpalError } from "@opal/core";
import { withNodeOnPath } from "@opal/vendors";
import { parse } from "dotenv";
import { inheritedBy } from "../homes/environment.ts";
import { providerOf } from "../homes/places.ts";
import { Secrets } from "../homes/secrets.ts";
import type { JobContext } from "./job-context.ts";
import { noteSetupDone } from "./worktrees.ts";

const OUTPUT_SHOWN = 8000;
const SANDBOX_TRIAL_SECONDS = 60;

export interface CommandResult {
  passed: boolean;
  /** How the command ended, as the rest of a sentence: "exited with code 1". */
  ending: string;
  /** The end of what it printed, with secrets masked. */
  output: string;
}

/** Where and how a command runs. */
interface Launch {
  folder: string;
  env: Env;
  /** The program and arguments that run the rest of a command line in a sandbox. */
  sandbox?: string[];
  seconds?: number;
}

/** The mark follows from the task's id, so that any later bridge can find the processes of the task's commands. */
const markOf = ({ id }: Assignment) => `commands-of-${id}`;

export async function endCommands(task: Assignment): Promise<void> {
  if (task.plan?.setup || task.plan?.check) await endProcessTree({ pid: 0, startedAt: "", mark: markOf(task) });
}

/** The variables in the folder's `.env`, which a project's commands often load and may print. */
function dotenvOf(folder: string): Env {
  const path = join(folder, ".env");
  try {
    return statSync(path).isFile() ? parse(readFileSync(path)) : {};
  } catch {
    return {};
  }
}

async function run(context: JobContext, command: string, launch: Launch): Promise<CommandResult> {
  const { folder, env, sandbox = [], seconds = loadConfig(context.bridge.home).tasks.command_timeout_seconds } = launch;
  const task = context.task();
  const { exitCode, ending, output } = await runToEnd([...sandbox, "/bin/sh", "-c", command], {
    cwd: folder,
    env: withNodeOnPath({ ...inheritedBy(env, false), PWD: folder, OPAL_PORT: task.port?.toString() }),
    mark: markOf(task),
    seconds,
    signal: context.stopped,
  });
  // Mask before cutting, because a secret that is cut in two would not be recognised.
  const masked = new Secrets(dotenvOf(folder), env, []).inOutput(output).trimEnd();
  const end = masked.length > OUTPUT_SHOWN ? `…${masked.slice(-OUTPUT_SHOWN).toWellFormed()}` : masked;
  return { passed: exitCode === 0, ending, output: end };
}

/** Runs the task's set-up command, if it has one, and throws with its output if it fails. */
export async function runSetup(context: JobContext, folder: string): Promise<void> {
  const command = context.task().plan?.setup;
  if (!command) return;
  await context.report({ facts: { phase: "setup" } });
  const { passed, ending, output } = await run(context, command, { folder, env: context.bridge.env })
    // Without this note the worktree is merely kept, because the installed files would pass for the child's.
    .finally(() => noteSetupDone(context.bridge, context.task()).catch(console.error));
  if (!passed) throw new OpalError("agent_failed", `The set-up command ${ending}.\n${output}`.trim());
  await context.report({ facts: { phase: null } });
}

/** Finds how to run a command in the provider's sandbox, or says why that cannot be done. */
async function sandboxed(context: JobContext, name: string, folder: string): Promise<Launch | string> {
  const { vendor, env, command } = providerOf(context.bridge, name);
  if (!vendor?.sandbox) return `Opal knows of none for the provider ${name}`;
  const { sandbox } = vendor;
  const launchIn = async (cwd: string) => ({
    folder: cwd,
    env,
    sandbox: await sandbox({ command: command(), cwd, env }),
  });
  // The trial is in an empty folder, so that nothing which the agent has written can turn the sandbox off.
  const empty = mkdtempSync(join(tmpdir(), "opal-sandbox-"));
  try {
    const trial = await run(context, ":", { ...(await launchIn(empty)), seconds: SANDBOX_TRIAL_SECONDS });
    if (!trial.passed)
      return `the sandbox of ${vendor.title} cannot start here (${trial.output.slice(-300) || trial.ending})`;
  } finally {
    rmSync(empty, { recursive: true, force: true });
  }
  return launchIn(folder);
}

/** Runs a check on the work of this provider's agent. `unsandboxed` says why it ran outside a sandbox, if it did. */
export async function runCheck(
  context: JobContext,
  command: string,
  provider: string,
  folder: string,
): Promise<CommandResult & { unsandboxed?: string }> {
  const launch =
    context.task().permissions === "allow"
      ? "the task's permissions are `allow`"
      : await sandboxed(context, provider, folder);
  if (typeof launch !== "string") return run(context, command, launch);
  return { ...(await run(context, command, { folder, env: context.bridge.env })), unsandboxed: launch };
}
