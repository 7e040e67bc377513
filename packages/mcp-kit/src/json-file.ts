import { readFileSync } from "node:fs";
import { OpalError, parseInput } from "@opal/core";
import type { z } from "zod";

/** Reads and validates a JSON file that people edit. Any fault in it is reported as `invalid_config`. */
export function readJsonFile<Schema extends z.ZodType>(path: string, schema: Schema): z.output<Schema> {
  try {
    return parseInput(schema, JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path))));
  } catch (cause) {
    throw new OpalError("invalid_config", `${path}: ${(cause as Error).message}`, { cause });
  }
}
