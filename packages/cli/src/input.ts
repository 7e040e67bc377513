import { once } from "node:events";
import { fstatSync } from "node:fs";
import { OpalError } from "@opal/core";
import { InvalidArgumentError } from "commander";
import { note } from "./output.ts";

const FIRST_INPUT_TIMEOUT_MS = 2000;
const MAX_STDIN_BYTES = 4 * 1024 * 1024;

/** Parses an option's value as a whole number, zero or more. */
export function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(value);
}

/** Reads standard input to its end. It says so if that takes a while, and gives up after `timeoutSeconds`. */
async function readStdin(timeoutSeconds: number | undefined): Promise<string> {
  const giveUp = () =>
    process.stdin.destroy(
      new OpalError("timeout", `Standard input did not end within the timeout of ${timeoutSeconds} s.`, {
        hint: "If there is no input, add </dev/null to the command.",
      }),
    );
  const timers = [
    setTimeout(
      () => note("Waiting for standard input to end… If there is none, add </dev/null."),
      FIRST_INPUT_TIMEOUT_MS,
    ),
    ...(timeoutSeconds ? [setTimeout(giveUp, timeoutSeconds * 1000)] : []),
  ];
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of process.stdin) {
      size += chunk.length;
      if (size > MAX_STDIN_BYTES) throw new OpalError("too_large", "Standard input is over the limit of 4 MiB.");
      chunks.push(chunk);
    }
  } finally {
    for (const timer of timers) clearTimeout(timer);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/**
 * Reads the text that is piped or redirected in. A program that starts Opal gives it a socket as standard input, and
 * may leave that socket open and empty. If input is `optional`, a silent socket therefore counts as empty input, with a
 * warning.
 */
export async function pipedText(optional: boolean, timeoutSeconds?: number): Promise<string> {
  if (process.stdin.isTTY) return "";
  if (!optional || !fstatSync(0).isSocket()) return readStdin(timeoutSeconds);
  const hasInput = await once(process.stdin, "readable", { signal: AbortSignal.timeout(FIRST_INPUT_TIMEOUT_MS) }).catch(
    () => false,
  );
  if (hasInput) return readStdin(timeoutSeconds);
  process.stdin.destroy();
  note(
    `warning: Nothing came on standard input within ${FIRST_INPUT_TIMEOUT_MS / 1000} seconds, so only the text is sent. ` +
      "To make Opal wait for slow input, give all of the text on standard input. If there is no input, close standard input.",
  );
  return "";
}

/** Returns a command's text: its remaining words or, if it has none, its standard input. */
export async function textArgument(words: string[], timeoutSeconds?: number): Promise<string> {
  if (words.length) return words.join(" ");
  if (!process.stdin.isTTY) return readStdin(timeoutSeconds);
  throw new OpalError("invalid_usage", "The text is missing.", { hint: "Give it after --, or pipe it in." });
}

/** Parses an option's value as names separated by commas. */
export const list = (value: string) =>
  value
    .split(",")
    .map((each) => each.trim())
    .filter(Boolean);

/** Parses an option that may be repeated. */
export const collect = (value: string, earlier: string[] = []) => [...earlier, value];
