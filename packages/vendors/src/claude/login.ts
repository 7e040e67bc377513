import type { StartOptions } from "@opal/agent-client/for-vendors";
import { execa } from "execa";
import { parse } from "jsonc-parser/lib/esm/main.js";

const TIMEOUT_MS = 30_000;

export async function hasLogin({
  command: [program = "", ...args],
  cwd,
  env,
}: Pick<StartOptions, "command" | "cwd" | "env">): Promise<boolean | undefined> {
  const { stdout = "" } = await execa(program, [...args, "auth", "status"], {
    cwd,
    env,
    extendEnv: false,
    stdin: "ignore",
    reject: false,
    timeout: TIMEOUT_MS,
  });
  const loggedIn = parse(stdout)?.loggedIn;
  return typeof loggedIn === "boolean" ? loggedIn : undefined;
}
