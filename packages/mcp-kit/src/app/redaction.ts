import { describeIssues } from "@opal/core";
import type { z } from "zod";
import { AppError } from "../definition/errors.ts";
import type { Json, JsonSchema } from "./app.ts";
import { jsonSchema } from "./schemas.ts";
import type { Secrets } from "./secrets.ts";

// Removes secrets from what an action returns or throws, before it leaves the server.

const jsonSchemas = new WeakMap<z.ZodType, JsonSchema>();

/** Removes the secret fields from a value that has passed the schema, and makes `secrets` remember them. */
export function withoutSecrets<Value>(secrets: Secrets, value: Value, schema: z.ZodType): Value {
  if (!jsonSchemas.has(schema)) jsonSchemas.set(schema, jsonSchema(schema, "output"));
  return secrets.remove(value, jsonSchemas.get(schema));
}

/** Checks an action's result against its output schema, and removes its secret fields. */
export function publicOutput(secrets: Secrets, action: string, schema: z.ZodObject, output: unknown): Json {
  const result = schema.safeParse(output);
  if (result.success) return withoutSecrets(secrets, result.data, schema);
  throw new AppError("INTERNAL", `${action} returned what its output schema refuses: ${describeIssues(result.error)}`);
}

/** Masks the known secrets in an error that an action threw. */
export function publicError(secrets: Secrets, thrown: unknown): unknown {
  const error = AppError.from(thrown);
  const [message, details] = secrets.mask([error.message, error.details] as const);
  return message === error.message && details === error.details ? thrown : new AppError(error.code, message, details);
}
