import { describeIssues } from "@opal/core";
import type { z } from "zod";
import { AppError } from "../definition/errors.ts";
import type { Json, JsonSchema } from "./app.ts";

export const isObject = (value: unknown): value is Json => typeof value === "object" && value !== null;

export function validated<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw new AppError("VALIDATION_ERROR", describeIssues(result.error));
}

/** Converts to JSON Schema 2020-12, the dialect that MCP assumes when a schema has no `$schema`. */
export function jsonSchema(schema: z.ZodType, io: "input" | "output"): JsonSchema {
  const { $schema: _, ...rest } = schema.toJSONSchema({ io, target: "draft-2020-12", unrepresentable: "any" });
  return rest as JsonSchema;
}

/** Every object in a schema, itself included. */
export const nodesOf = (node: unknown): Json[] =>
  isObject(node) ? [node, ...Object.values(node).flatMap(nodesOf)] : [];

/** Resolves a schema's `$ref`, which may be a JSON pointer, an anchor or an `$id`. */
export function resolveRef({ $ref }: JsonSchema, root: JsonSchema): unknown {
  if (typeof $ref !== "string") return undefined;
  const [id, fragment = ""] = $ref.split("#");
  const base = id ? nodesOf(root).find(({ $id }) => typeof $id === "string" && `/${$id}`.endsWith(`/${id}`)) : root;
  const [anchor, ...steps] = fragment.split("/");
  if (anchor) return nodesOf(base).find(({ $anchor, $id }) => $anchor === anchor || $id === `#${anchor}`);
  const keyOf = (step: string) => decodeURIComponent(step).replaceAll("~1", "/").replaceAll("~0", "~");
  return steps.reduce<unknown>((at, step) => (isObject(at) ? at[keyOf(step)] : undefined), base);
}

/**
 * Rewrites a schema so that the kit can add fields at its root. A recursive reference to the root is pointed at a copy,
 * so that the added fields do not apply to nested values.
 */
export function extensible(given: JsonSchema): JsonSchema {
  const { $ref: _, ...own } = given;
  const root: JsonSchema = { ...(resolveRef(given, given) as JsonSchema | undefined), ...own };
  // MCP clients refuse a whole list of tools over one field whose schema is `true` or `false`.
  const fields = Object.entries<unknown>(root.properties ?? {}).map(([name, field]) => [
    name,
    isObject(field) ? field : field ? {} : { not: {} },
  ]);
  const { $schema, $id, $defs, ...whole } = root;
  const isRecursive = nodesOf(root).some(({ $ref }) => $ref === "#");
  const schema = {
    ...root,
    properties: Object.fromEntries(fields),
    ...(isRecursive && { $defs: { ...($defs as Json | undefined), __whole: whole } }),
  };
  return JSON.parse(JSON.stringify(schema), (key, value) =>
    key === "$ref" && value === "#" ? "#/$defs/__whole" : value,
  );
}
