import { describeIssues, OpalError } from "@opal/core";
import { z } from "zod";
import type { AppDefinition } from "../definition/index.ts";

function definitionSchema(kind: AppDefinition["kind"]) {
  const text = z.string().min(1);
  const flag = z.boolean().optional();
  const object = z.instanceof(z.ZodObject, { error: "must be a z.object(…)" });
  const code = z.custom((value) => typeof value === "function", "must be a function");
  // Unknown fields are refused, because a misspelt `requiresConfirmation` would leave the action unguarded.
  const action = z.strictObject({
    title: text,
    description: text,
    input: object,
    output: object,
    run: code,
    readOnly: flag,
    destructive: flag,
    idempotent: flag,
    requiresConfirmation: flag,
  });
  const collections = z.record(z.string(), z.instanceof(z.ZodType, { error: "must be a zod schema" }));
  return z.object({
    id: text,
    name: text,
    description: text,
    version: text.optional(),
    defaultDisplayMode: z.enum(["inline", "fullscreen"]).optional(),
    actions: z.record(z.string(), action),
    ...(kind === "stored"
      ? { collections, migrations: z.array(code).optional() }
      : { readState: code, untilChanged: code.optional(), state: object.optional() }),
  });
}

/** Checks a definition at run time, because an app is bundled without a type check and may be plain JavaScript. */
export function checkDefinition(definition: AppDefinition): void {
  if (definition?.kind !== "stored" && definition?.kind !== "wrapped") {
    throw new OpalError("invalid_config", "The app's default export must come from defineApp or wrapApp.");
  }
  const { error } = definitionSchema(definition.kind).safeParse(definition, { jitless: true });
  if (error) throw new OpalError("invalid_config", `In the app's definition: ${describeIssues(error)}`);
}
