import { clip, type Env } from "@opal/core";
import { findProgram, withNodeOnPath, withoutAgentVariables } from "@opal/vendors";
import { execa } from "execa";
import type { Executable } from "./request.ts";

export const toolEnvironment = (env: Env) => withNodeOnPath(withoutAgentVariables(env));

/** The first of these programs, by name or path, that answers `--version` with one to which there is no objection. */
export async function probe(
  programs: string[],
  env: Env,
  objection: (version: string) => string | undefined = () => undefined,
): Promise<Executable> {
  const attempts: Executable["attempts"] = [];
  for (const path of new Set(programs.flatMap((program) => findProgram(program, env) ?? []))) {
    const { all, failed, shortMessage, stdout } = await execa(path, ["--version"], {
      env: toolEnvironment(env),
      extendEnv: false,
      stdin: "ignore",
      all: true,
      timeout: 30_000,
      reject: false,
    });
    const [version = ""] = /\d+\.\d+[\w.+-]*/.exec(stdout || all) ?? [];
    const error = failed ? clip(all || `${shortMessage}`, 500) : objection(version);
    if (!error) return { found: true, path, version, attempts };
    attempts.push({ path, error });
  }
  return { found: false, attempts };
}
