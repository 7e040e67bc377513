import { describeIssues } from "@opal/core";
import type { z } from "zod";
import { AppError } from "../definition/errors.ts";
import type { Json, JsonSchema } from "./app.ts";
import { jsonSchema } from "./schemas.ts";
import type { Secrets } from "./secrets.ts";

// What both kinds of typed app do around an action's `run`.

const known = new WeakMap<z.ZodType, JsonSchema>();

/** A value that has passed the schema, without its secret fields. */
export function withoutSecrets<Value>(secrets: Secrets, value: Value, schema: z.ZodType): Value {
  if (!known.has(schema)) known.set(schema, jsonSchema(schema, "output"));
  return secrets.remove(value, known.get(schema));
}

/** What an action returned, as it may leave the server. */
export function publicOutput(secrets: Secrets, action: string, schema: z.ZodObject, output: unknown): Json {
  const result = schema.safeParse(output);
  if (result.success) return withoutSecrets(secrets, result.data, schema);
  throw new AppError("INTERNAL", `${action} returned what its output schema refuses: ${describeIssues(result.error)}`);
}

/** What an action threw, as it may leave the server. */
export function publicError(secrets: Secrets, thrown: unknown): unknown {
  const error = AppError.from(thrown);
  const [message, details] = secrets.mask([error.message, error.details] as const);
  return message === error.message && details === error.details ? thrown : new AppError(error.code, message, details);
}
