import { OpalError } from "@opal/core";
import { type Provider, withNodeOnPath, withoutAgentVariables } from "@opal/vendors";
import { passed, skipped, type Verdict, warning } from "./finding.ts";

/**
 * Asks a provider's program whether it has a login or a key, in the provider's own environment and so for its own
 * account. This spends no turn. Returns nothing for a vendor that cannot be asked.
 */
export async function checkLogin({ vendor, command, env, configured }: Provider): Promise<Verdict | undefined> {
  const login = vendor?.login;
  if (!login) return undefined;
  // A second account has a home of its own, and logging in without these variables would change the first account.
  const variables = Object.keys(configured.env).join(", ");
  const remedy = variables ? `${login.hint} Set ${variables} as config.toml does for this provider.` : login.hint;
  try {
    const program = { command: command(), cwd: process.cwd(), env: withNodeOnPath(withoutAgentVariables(env)) };
    const isPresent = await login.isPresent(program);
    if (isPresent === undefined) return skipped(`${vendor.title} does not tell whether it is logged in`);
    // A missing login is only a warning, because many people have a program installed that they do not use.
    return isPresent ? passed("a login or a key is there") : warning("not logged in", remedy);
  } catch (error) {
    return warning(`could not be checked: ${OpalError.from(error).message.split("\n")[0]}`, remedy);
  }
}
