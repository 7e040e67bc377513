import { fstatSync } from "node:fs";
import { type JsonFlag, note, pipedText } from "@opal/cli";
import { connectAsCommand } from "@opal/client";
import { OpalError } from "@opal/core";
import { processRef } from "@opal/platform";
import { DEFAULT_PAIR } from "@opal/vendors";
import { runTurn } from "./conversation.ts";
import { prepareStart, type StartFlags } from "./start-flags.ts";

/** Starts an agent for one turn, and closes the agent however the turn ends. */
export async function ask(provider: string, words: string[], { json, ...flags }: StartFlags & JsonFlag): Promise<void> {
  const piped = await pipedText(words.length > 0);
  const text = [words.join(" "), piped].filter((part) => part.trim()).join("\n\n");
  if (!text)
    throw new OpalError("invalid_usage", `There is no text to send to the provider ${JSON.stringify(provider)}.`, {
      hint: `Name the provider first, then give the text or pipe it in: opal ask ${DEFAULT_PAIR[1]} "Review this."`,
    });
  // An empty pipe often comes from a `git diff` that failed, or whose changes are all staged.
  if (!piped.trim() && fstatSync(0).isFIFO()) note("warning: Nothing was piped in, so only the text is sent.");
  const start = await prepareStart(provider, flags, processRef(process.pid));
  const bridge = await connectAsCommand();
  const starting = start(bridge);
  const close = async () => bridge.call("closeAgent", { agent: (await starting).id });
  const closeAndExit = () =>
    close()
      .finally(() => process.exit(1))
      .catch(() => {});
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, closeAndExit);
  // Close the agent if standard output breaks, as it does when piped into `head`. The default handler would just exit.
  process.stdout.removeAllListeners("error").on("error", closeAndExit);
  const agent = await starting.catch(async (error) => {
    const { code, message } = OpalError.from(error);
    if (code !== "not_found") throw error;
    const { agents } = await bridge.call("listAgents", {});
    if (!agents.some(({ name }) => name === provider) || !message.includes(JSON.stringify(provider))) throw error;
    throw new OpalError(code, message, { hint: `That is an agent's name: use \`opal agent prompt ${provider}\`.` });
  });
  // From here on Ctrl-C stops the turn, whose end then closes the agent.
  process.off("SIGINT", closeAndExit);
  try {
    await runTurn(bridge, agent, { text }, { json, refuseUnattended: true });
  } finally {
    await close();
  }
}
