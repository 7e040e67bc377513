import { fstatSync } from "node:fs";
import { note, pipedText } from "@opal/cli";
import { runInquiry } from "@opal/client";
import { OpalError } from "@opal/core";
import { DEFAULT_PAIR } from "@opal/vendors";
import { TurnView } from "./conversation.ts";
import { type StartFlags, settingsOf } from "./start-flags.ts";
import { readTurnFlags, type TurnFlags } from "./turn-flags.ts";

async function readText(provider: string, words: string[], timeoutSeconds: number | undefined): Promise<string> {
  const piped = await pipedText(words.length > 0, timeoutSeconds);
  const text = [words.join(" "), piped].filter((part) => part.trim()).join("\n\n");
  if (!text)
    throw new OpalError("invalid_usage", `There is no text to send to the provider ${JSON.stringify(provider)}.`, {
      hint: `Name the provider first, then give the text or pipe it in: opal ask ${DEFAULT_PAIR[1]} "Review this."`,
    });
  // An empty pipe often comes from a `git diff` that failed, or whose changes are all staged.
  if (!piped.trim() && fstatSync(0).isFIFO()) note("warning: Nothing was piped in, so only the text is sent.");
  return text;
}

/** The command `opal ask`. It adds standard input, signals and the terminal to what the library's `ask()` does. */
export async function ask(provider: string, words: string[], flags: StartFlags & TurnFlags): Promise<void> {
  const { json, timeout, image, schema, failOnDenial, ...startFlags } = flags;
  const extras = readTurnFlags({ timeout, image, schema });
  const text = await readText(provider, words, timeout);
  const settings = await settingsOf(provider, startFlags);
  const interruption = new AbortController();
  const interrupt = () =>
    interruption.abort(new OpalError("conflict", "The command was stopped before its turn began."));
  let closeAgent: (() => Promise<unknown>) | undefined;
  const end = () => {
    process.exitCode = 1;
    if (!closeAgent) return interrupt();
    closeAgent()
      .finally(() => process.exit(1))
      .catch(() => {});
  };
  // The first Ctrl-C stops the turn, whose end then closes the agent. A second one ends this command at once.
  process.once("SIGINT", interrupt);
  for (const signal of ["SIGTERM", "SIGHUP"]) process.once(signal, end);
  // Close the agent if standard output breaks, as it does when piped into `head`. The default handler would just exit.
  process.stdout.removeAllListeners("error").on("error", end);
  const view = new TurnView({ json, schema, failOnDenial });
  const result = await runInquiry({ ...settings, ...extras, text, signal: interruption.signal }, (bridge, agent) => {
    closeAgent = () => bridge.call("closeAgent", { agent: agent.id });
    return view.attend(bridge, agent, true);
  });
  await view.conclude(result);
}
