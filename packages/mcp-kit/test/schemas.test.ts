import { Ajv } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { extensible, jsonSchema } from "../src/app/schemas.ts";
import { Secrets } from "../src/app/secrets.ts";
import { appTools } from "../src/app/tools.ts";
import { secret, wrapApp } from "../src/definition/index.ts";
import { typedApp } from "../src/typed/app.ts";

const SECRET = "hunter2";
const dialects = [Ajv, Ajv2020].map((Dialect) => new Dialect({ strict: false }));
const context = { meta: {}, signal: new AbortController().signal, host: "test" };

const appWith = (changes, name = "act", about = {}) => {
  const plain = { title: "Act", description: "Act.", input: z.object({}), output: z.object({}), run: async () => ({}) };
  return typedApp(
    wrapApp({
      id: "app",
      name: "App",
      description: "An app.",
      readState: async () => ({}),
      ...about,
      actions: () => ({ [name]: { ...plain, ...changes } }),
    }),
  );
};

/** Runs an action that returns the value, and holds its tool and its result to both dialects, as clients do. */
async function served(output, value) {
  const tool = appTools(appWith({ input: output, output, run: async () => value }), {}).at(-1);
  const { structuredContent } = await tool.call(value, context);
  expect(dialects[1].validate(tool.inputSchema, { ...value, projectDir: "/" })).toBe(true);
  for (const ajv of dialects) expect(ajv.validate(tool.outputSchema, structuredContent) || ajv.errorsText()).toBe(true);
  return structuredContent;
}

/** A schema, a value of it, and how many plain texts must come through. */
const { shaped } = fc.letrec((tie) => ({
  shaped: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(0, 1).map((hidden) => (hidden ? [secret(z.string()), SECRET, 0] : [z.string(), "plain", 1])),
    tie("shaped").map(([schema, value, kept]) => [z.array(schema).min(2), [value, value], 2 * kept]),
    tie("shaped").map(([schema, value, kept]) => [z.record(z.string(), schema), { key: value }, kept]),
    tie("shaped").map(([schema, value, kept]) => [z.union([z.int(), schema.nullable()]), value, kept]),
    tie("shaped").map(([schema, value, kept]) => [z.tuple([z.int()], schema), [1, value], kept]),
    tie("shaped").map(([schema, value, kept]) => [z.tuple([schema]), [value], kept]),
    fc
      .dictionary(fc.constantFrom("a", "properties", "required", "items", "type"), tie("shaped"), { minKeys: 1 })
      .map((fields) => {
        const part = (at) => Object.fromEntries(Object.entries(fields).map(([key, each]) => [key, each[at]]));
        return [z.object(part(0)), part(1), Object.values(part(2)).reduce((a, b) => a + b)];
      }),
  ),
}));

test("wherever a schema has a secret, the result lacks it, keeps the rest, and passes a client's check", async () => {
  const property = fc.asyncProperty(shaped, async ([schema, field, kept]) => {
    const text = JSON.stringify(await served(z.object({ field: schema }), { field }));
    expect(text).not.toMatch(/hunter2|\[secret]/);
    expect(text.split("plain").length - 1).toBe(kept);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a schema that has a name, or contains itself, takes the kit's fields at its top only", async () => {
  expect(await served(z.object({ size: z.int() }).meta({ id: "Named" }), { size: 1 })).toMatchObject({ size: 1 });
  const tree = z.object({
    get children() {
      return z.array(tree);
    },
  });
  const value = { children: [{ children: [] }] };
  expect(await served(tree, value)).toMatchObject(value);
  expect(dialects[1].validate(extensible(jsonSchema(tree, "input")), { children: [{}] })).toBe(false);
});

test("a secret is found behind every kind of reference, whatever its definition is called", () => {
  const property = fc.property(fc.string({ unit: "grapheme", minLength: 1 }), (name) => {
    const $defs = { [name]: { $anchor: "pin", $id: "https://example.org/pin.json", writeOnly: true } };
    const step = encodeURIComponent(name.replaceAll("~", "~0").replaceAll("/", "~1"));
    for (const $ref of [`#/$defs/${step}`, "#pin", "pin.json"]) {
      expect(new Secrets().remove({ pin: 1, size: 2 }, { properties: { pin: { $ref } }, $defs })).toEqual({ size: 2 });
    }
  });
  fc.assert(property, { seed: 2, examples: [["a/b ~c%"]] });
});

test("a definition that a host would refuse, or that would run unguarded, is refused with the cause", () => {
  expect(() => appWith({ input: z.object({ dryRun: z.boolean() }) })).toThrow("The input of act has the field dryRun");
  expect(() => appWith({ output: z.object({ ok: z.int() }).meta({ id: "Ok" }) })).toThrow("has the field ok");
  expect(() => appWith({}, "get_app_state")).toThrow("the name of a default tool");
  expect(() => appWith({ confirm: true })).toThrow(/actions\.act.*confirm/);
  expect(() => appWith({ input: {} })).toThrow("act.input: must be a z.object");
  expect(() => appWith({}, "act", { version: "1.0 beta" })).toThrow('The version "1.0 beta"');
});
