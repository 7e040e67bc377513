import { stripVTControlCharacters } from "node:util";
import { OpalError } from "@opal/core";

/**
 * Turns a bundler's error into a message without colours or a stack trace. This is a file of its own so that building a
 * server does not load Vite.
 */
export function buildFailure(what: string, cause: unknown): OpalError {
  const text = stripVTControlCharacters((cause as Error).message).replace(/\n\s+at .*/g, "");
  return new OpalError("invalid_config", `${what} does not build. ${text.trim()}`, { cause });
}
