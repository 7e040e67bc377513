import type { JsonSchema } from "./app.ts";
import { isObject, nodesOf, resolveRef } from "./schemas.ts";

const MASK = "[secret]";
/**
 * A secret shorter than this is masked only where it is the whole string, because it would occur in others by chance.
 */
const MIN_SUBSTRING_LENGTH = 6;

/** Collects these schemas and all that they refer to or combine, since any of them may describe the value. */
function applicableSchemas(schemas: unknown[], root: JsonSchema): JsonSchema[] {
  const found = new Set<JsonSchema>(schemas.filter(isObject));
  for (const schema of found) {
    const { anyOf, oneOf, allOf, then, else: otherwise, dependentSchemas, dependencies } = schema;
    const dependent = [dependentSchemas, dependencies].flatMap((byField) => Object.values(byField ?? {}));
    const combined = [resolveRef(schema, root), anyOf, oneOf, allOf, then, otherwise, dependent];
    for (const each of combined.flat()) if (isObject(each)) found.add(each);
  }
  return [...found];
}

const isSecret = (schemas: JsonSchema[]) => schemas.some(({ writeOnly }) => writeOnly === true);

function fieldSchemas(schema: JsonSchema, key: string): unknown[] {
  const { properties = {}, patternProperties, additionalProperties, unevaluatedProperties } = schema;
  const patterns = Object.entries(patternProperties ?? {}).filter(([pattern]) => new RegExp(pattern, "u").test(key));
  const named = [...(Object.hasOwn(properties, key) ? [properties[key]] : []), ...patterns.map(([, each]) => each)];
  return named.length ? named : [additionalProperties, unevaluatedProperties];
}

const itemSchemas = ({ items, prefixItems, additionalItems, unevaluatedItems }: JsonSchema) =>
  [items, prefixItems, additionalItems, unevaluatedItems].flat();

/**
 * The schema of what `Secrets.remove` leaves. Some clients validate results as draft 7 and others as 2020-12, so it
 * names no dialect. Tuples become plain arrays, because the two dialects disagree on them.
 */
export function publicSchema({ $schema: _, ...root }: JsonSchema): JsonSchema {
  const hidden = (schemas: unknown[]) => isSecret(applicableSchemas(schemas, root));
  const secretsOf = ({ properties }: JsonSchema) =>
    Object.entries(properties ?? {}).flatMap(([key, schema]) => (hidden([schema]) ? key : []));
  // A field that is secret in one branch of a union is removed in all of them.
  const secretFields = new Set(nodesOf(root).flatMap(secretsOf));
  const copy: JsonSchema = JSON.parse(JSON.stringify(root));
  for (const node of nodesOf(copy) as JsonSchema[]) {
    for (const key of secretsOf(node)) delete node.properties?.[key];
    if (Array.isArray(node.required)) node.required = node.required.filter((key) => !secretFields.has(key));
    if (![node.type].flat().includes("array")) continue;
    if (hidden(itemSchemas(node))) delete node.minItems;
    if (node.prefixItems || Array.isArray(node.items))
      for (const keyword of ["prefixItems", "items", "additionalItems"]) delete node[keyword];
  }
  return copy;
}

/**
 * Keeps the fields that a schema marks `writeOnly` from leaving the server. It also remembers their values, because an
 * action may get the same text from an unmarked input, or copy it into its result or an error.
 */
export class Secrets {
  readonly #texts = new Set<string>();

  /** Returns the value without its secret fields, and remembers what they held. */
  remove<Value>(value: Value, schema: JsonSchema | undefined): Value {
    return schema ? (this.#remove(value, applicableSchemas([schema], schema), schema) as Value) : value;
  }

  /** Returns the value with every secret seen so far masked. */
  mask<Value>(value: Value): Value {
    if (!this.#texts.size) return value;
    const searched = [...this.#texts].filter(({ length }) => length >= MIN_SUBSTRING_LENGTH);
    // Mask the longest first, because one secret may be part of another.
    searched.sort((a, b) => b.length - a.length);
    const masked = (text: string) =>
      this.#texts.has(text) ? MASK : searched.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
    return JSON.parse(JSON.stringify(value), (_, node) => (typeof node === "string" ? masked(node) : node));
  }

  #remove(value: unknown, schemas: JsonSchema[], root: JsonSchema): unknown {
    if (isSecret(schemas)) return this.#remember(value);
    if (!isObject(value) || !schemas.length) return value;
    // A value such as a date or a database row is sent as its `toJSON()`, so that is what has to be searched.
    const sent = typeof value.toJSON === "function" ? value.toJSON() : value;
    if (!isObject(sent)) return sent;
    const within = (part: unknown, pick: (schema: JsonSchema) => unknown[]) =>
      this.#remove(part, applicableSchemas(schemas.flatMap(pick), root), root);
    if (Array.isArray(sent)) {
      const items = sent.map((item) => within(item, itemSchemas));
      return items.filter((item) => item !== undefined);
    }
    const fields = Object.entries(sent).map(([key, field]) => [
      key,
      within(field, (schema) => fieldSchemas(schema, key)),
    ]);
    return Object.fromEntries(fields.filter(([, field]) => field !== undefined));
  }

  #remember(value: unknown): undefined {
    if (typeof value === "string" && value) this.#texts.add(value);
    if (isObject(value)) for (const part of Object.values(value)) this.#remember(part);
  }
}
