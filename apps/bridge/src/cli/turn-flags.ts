import { readFileSync } from "node:fs";
import { type Command, collect, type JsonFlag, wholeNumber } from "@opal/cli";
import { OpalError } from "@opal/core";

const DAY_SECONDS = 86_400;

export interface TurnFlags extends JsonFlag {
  timeout?: number | undefined;
  image?: string[] | undefined;
  schema?: string | undefined;
  failOnDenial?: boolean | undefined;
}

/** The flags of every command that waits for a turn. */
export function withTurnFlags(command: Command): Command {
  return command
    .option("--timeout <seconds>", "stop the turn and fail, if it has not ended by then", wholeNumber)
    .option("--image <file>", "a PNG, JPEG, GIF or WebP image to go with the text; may be repeated", collect)
    .option("--schema <file>", "a JSON Schema; print an answer that matches it, or fail")
    .option("--fail-on-denial", "exit with 1 if any of its calls was denied");
}

function readSchema(path: string): Record<string, unknown> {
  try {
    const schema = JSON.parse(new TextDecoder().decode(readFileSync(path)));
    if (schema && typeof schema === "object" && !Array.isArray(schema)) return schema;
  } catch (cause) {
    throw new OpalError("invalid_input", `The schema ${path} cannot be read: ${OpalError.from(cause).message}`, {
      cause,
    });
  }
  throw new OpalError("invalid_input", `The schema ${path} must be a JSON object.`);
}

/** Checks the flags and reads the schema, so that a mistake is reported before an agent starts. */
export function readTurnFlags({ timeout, image, schema }: TurnFlags) {
  if (timeout !== undefined && (timeout < 1 || timeout > DAY_SECONDS))
    throw new OpalError("invalid_input", `--timeout must be from 1 to ${DAY_SECONDS} seconds (24 hours).`);
  return { timeoutSeconds: timeout, images: image, schema: schema === undefined ? undefined : readSchema(schema) };
}
