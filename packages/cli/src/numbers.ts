import { OpalError } from "@opal/core";
import type { Command } from "commander";
import { wholeNumber } from "./input.ts";

/** The largest value that a timer, a date or a port can hold, keyed by the flag's placeholder. */
const LARGEST: Record<string, number> = { seconds: Math.floor(2 ** 31 / 1000), days: 1_000_000, port: 65_535 };

const numericOptions = (command: Command) => command.options.filter(({ parseArg }) => parseArg === wholeNumber);

/** Refuses a number that would overflow on its way to the check of its range. */
export function refuseHugeNumbers(command: Command): void {
  for (const option of numericOptions(command)) {
    const largest = LARGEST[/<(\w+)>/.exec(option.flags)?.[1] ?? ""] ?? Number.MAX_SAFE_INTEGER;
    if (command.getOptionValue(option.attributeName()) > largest)
      throw new OpalError("invalid_input", `${option.long} is too large.`);
  }
}

/**
 * Rewrites an operation's error about a number, so that it names the flag that the user typed and not the input field.
 */
export function inTermsOfFlags(error: OpalError, command: Command): OpalError {
  if (error.code !== "invalid_input") return error;
  const message = error.message.replace(/(?<=^|; )(\w+): ([^;]*?)\.?(?=$|;)/g, (whole, field: string, fault) => {
    const name = field === "waitMs" ? "timeout" : field.replace(/Seconds$/, "");
    const option = numericOptions(command).find((each) => each.attributeName() === name);
    return option ? `${option.long} ${fault}.` : whole;
  });
  return new OpalError(error.code, message.replaceAll(".; --", ". --"), { hint: error.hint, cause: error });
}
