import { loadConfig, OpalError, opalHome } from "@opal/core";
import type { SessionFormat } from "@opal/session";
import { loadOneShot } from "@opal/vendors";

export const MAX_TIMEOUT_SECONDS = 86_400;

/** Checks that the agent's program is there, and gives the function that runs one of its commands. */
export async function programOf({ agent, resumeCommand }: SessionFormat) {
  const [program = ""] = resumeCommand("");
  return (await loadOneShot())(agent, program, loadConfig(opalHome(process.env)), process.env);
}

export function promptCommandOf({ agent, promptCommand }: SessionFormat): (id: string) => string[] {
  if (promptCommand) return promptCommand;
  throw new OpalError("invalid_input", `${agent} cannot be given a prompt outside its own terminal.`, {
    hint: "Use `opal resume` to open the session there.",
  });
}
