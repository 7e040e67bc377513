import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readRecords } from "../src/index.ts";

function recordsIn(text) {
  const folder = mkdtempSync(join(tmpdir(), "opal-session-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "session.jsonl");
  writeFileSync(path, text);
  return Array.from(readRecords(path), ({ value }) => value);
}

test("a damaged line costs a session file only that line", () => {
  expect(recordsIn('{"n":1}\n{"n":\n\n{"n":3}\n{"n":4,"cut')).toEqual([{ n: 1 }, { n: 3 }]);
});

test("a record of many megabytes is read whole, with every character intact", () => {
  const records = [{ text: "é\u2028🎉".repeat(600_000) }, { text: "next" }];
  expect(recordsIn(records.map((record) => `${JSON.stringify(record)}\n`).join(""))).toEqual(records);
});
