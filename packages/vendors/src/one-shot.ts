import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { endProcessTree, TREE_VARIABLE } from "@opal/agent-client/for-vendors";
import { type Config, type Env, OpalError } from "@opal/core";
import { processRef } from "@opal/platform";
import { execa } from "execa";
import { withoutAgentVariables } from "./ancestry.ts";
import { launcherOf, resolveProvider, withNodeOnPath } from "./providers.ts";

interface Run {
  cwd: string;
  input?: string;
  env?: Env;
  timeoutMs: number;
  signal?: AbortSignal | undefined;
}

interface RunOutcome {
  stdout: string;
  stderr: string;
  /** The exit code is undefined if the program did not exit by itself. */
  exitCode: number | undefined;
  timedOut: boolean;
}

/** Finds an agent's program, and returns a function that runs it to its end and leaves no process behind. */
export function oneShot(agent: string, program: string, config: Config, env: Env) {
  const [launcher = "", ...first] = launcherOf(agent, program, config, env);
  return async ([, ...args]: string[], { cwd, input = "", env: more, timeoutMs, signal }: Run): Promise<RunOutcome> => {
    signal?.throwIfAborted();
    if (!existsSync(cwd)) {
      throw new OpalError("invalid_input", `The session's folder, ${cwd}, does not exist.`, {
        hint: "Give the folder in which the project now lies with --cwd.",
      });
    }
    const mark = randomUUID();
    const child = execa(launcher, [...first, ...args], {
      cwd,
      input,
      env: withNodeOnPath({
        ...resolveProvider(agent, config, withoutAgentVariables(env)).env,
        ...more,
        [TREE_VARIABLE]: mark,
      }),
      extendEnv: false,
      reject: false,
    });
    const pid = child.pid ?? 0;
    const tree = { pid, startedAt: processRef(pid)?.startedAt ?? "", mark };
    let timer: NodeJS.Timeout | undefined;
    const timedOut = await new Promise<boolean>((resolve) => {
      const stop = () => resolve(false);
      timer = setTimeout(resolve, timeoutMs, true);
      signal?.addEventListener("abort", stop);
      // Wait for the exit and not for the end of the output, because a grandchild can hold the pipes open for ever.
      child.once("exit", stop).once("error", stop);
    });
    clearTimeout(timer);
    await endProcessTree(tree);
    const result = await child;
    signal?.throwIfAborted();
    if (!child.pid) throw new OpalError("agent_failed", `${launcher} could not be started: ${result.originalMessage}`);
    return {
      stdout: stripVTControlCharacters(result.stdout).trim(),
      stderr: stripVTControlCharacters(result.stderr).trim(),
      exitCode: timedOut ? undefined : result.exitCode,
      timedOut,
    };
  };
}
