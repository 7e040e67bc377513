import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { parse, stringify } from "smol-toml";
import { afterAll, expect, test } from "vitest";
import { Drafts } from "../../agent-client/src/settings/drafts.ts";
import { codexHooks } from "../src/codex/hooks.ts";

const folder = mkdtempSync(join(tmpdir(), "opal-"));
afterAll(() => rmSync(folder, { recursive: true }));

const RUNS = { seed: 1, numRuns: 60 };
const text = fc.oneof(fc.string({ unit: "binary-ascii" }), fc.string({ unit: "grapheme" }));
const key = fc.constantFrom("a", "b", "a.b", "é 1", "", "toString");
const plain = fc.oneof(text, fc.integer(), fc.boolean(), fc.array(text, { maxLength: 3 }));
const tableOf = (value) => fc.dictionary(key, value, { minKeys: 1, maxKeys: 3, noNullPrototype: true });
const document = tableOf(tableOf(tableOf(plain)));

const leaves = (value, keys = []) =>
  keys.length === 3 ? [[keys, value]] : Object.entries(value).flatMap(([key, each]) => leaves(each, [...keys, key]));
const contentOf = (value) => new Map(leaves(value).map(([keys, each]) => [JSON.stringify(keys), each]));
const line = (keys, value) => `${keys.map((each) => JSON.stringify(each)).join(".")} = ${value}`;
const literal = (value) => stringify({ v: value }).slice(4).trim();
const inline = (value) =>
  value.constructor === Object
    ? `{ ${Object.entries(value).map(([key, each]) => line([key], inline(each)))} }`
    : literal(value);

const LAYOUTS = {
  "JSON on one line": ["json", JSON.stringify],
  "indented JSON": ["json", (value) => JSON.stringify(value, null, "\t")],
  "TOML with headers": ["toml", stringify],
  "TOML with dotted keys": [
    "toml",
    (value) =>
      leaves(value)
        .map(([keys, each]) => `${line(keys, literal(each))} # mine`)
        .join("\n"),
  ],
  "TOML with inline tables": [
    "toml",
    (value) =>
      Object.entries(value)
        .map(([key, each]) => line([key], inline(each)))
        .join("\n"),
  ],
};

test.for(Object.entries(LAYOUTS))("edits of %s change their own values and no other", ([, [format, save]]) => {
  const edits = fc.array(fc.tuple(fc.tuple(key, key, key), fc.option(plain)), { minLength: 1, maxLength: 5 });
  const property = fc.property(document, edits, fc.boolean(), (start, changes, windows) => {
    const path = join(folder, format);
    writeFileSync(path, windows ? `\ufeff${save(start).replaceAll("\n", "\r\n")}` : save(start));
    const file = new Drafts()[format](path);
    const expected = contentOf(start);
    for (const [keys, value] of changes) {
      if (value === null) file.remove(keys);
      else file.set(keys, value);
      expected[value === null ? "delete" : "set"](JSON.stringify(keys), value);
    }
    expect(contentOf((format === "json" ? JSON.parse : parse)(file.edited.replace(/^\ufeff/, "")))).toEqual(expected);
  });
  fc.assert(property, RUNS);
});

test("the files of a patch are those that its headers name, whatever its lines say", () => {
  const name = fc.stringMatching(/^[\w é]{1,12}\.ts$/);
  const change = fc.tuple(fc.constantFrom("Add File", "Update File", "Delete File", "Move to"), name);
  const property = fc.property(fc.array(change), fc.constantFrom("\n", "\r\n"), (changes, eol) => {
    const lines = changes.flatMap(([verb, path]) => [`*** ${verb}: ${path}`, "+*** Add File: quoted.ts"]);
    const tool_input = { command: ["*** Begin Patch", ...lines, "*** End Patch"].join(eol) };
    const payload = {
      hook_event_name: "PostToolUse",
      session_id: "s",
      cwd: "/p",
      tool_name: "apply_patch",
      tool_input,
    };
    expect(codexHooks.parse(payload, { HOME: folder }).event.files).toEqual(changes.map(([, path]) => `/p/${path}`));
  });
  fc.assert(property, RUNS);
});
