import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { hunksOf, toolsOfChange } from "../../../session/src/hunks.ts";
import { formatPatch, parsePatch } from "../../../session/src/patch.ts";
import { namedTool } from "../../src/codex/session/tool-reading.ts";
import { CWD } from "./fixtures.ts";

const RUNS = { seed: 1, numRuns: 500 };
const MARKERS = ["*** Begin Patch", "*** End Patch", "*** End of File", "*** Add File: a", "*** Move to: b", "@@"];
const some = (each) => fc.array(each, { minLength: 1, maxLength: 4 });
const text = fc.oneof(fc.constantFrom("", " ", "é\u2028😀", ...MARKERS), fc.string());
const path = fc.constantFrom(`${CWD}/a`, `${CWD}/b c/é\u2028.txt`, "/other/-x", `${CWD}-two/a`);
const signed = (...signs) => fc.tuple(fc.constantFrom(...signs), text).map((pair) => pair.join(""));
const hunk = fc
  .tuple(fc.array(signed(" ", "+", "-")), signed("+", "-"), fc.array(signed(" ")))
  .map((all) => all.flat());
const action = (name, fields, optional = {}) =>
  fc.record(
    { action: fc.constant(name), path, ...fields, ...optional },
    { requiredKeys: ["action", "path", ...Object.keys(fields)] },
  );
const changes = some(
  fc.oneof(
    action("add", { content: fc.array(text).map((lines) => lines.map((line) => `${line}\n`).join("")) }),
    action("delete", {}),
    action("update", { hunks: some(hunk) }, { moveTo: path }),
  ),
);

test("a patch reads back as it was written, whatever its lines look like and however they end", () => {
  const property = fc.property(changes, fc.constantFrom("\n", "\r\n"), (written, ending) => {
    expect(parsePatch(formatPatch(written, CWD).replaceAll("\n", ending), CWD)).toEqual(written);
  });
  fc.assert(property, RUNS);
});

test("a patch with lines cut out or put in is no patch, or one that can be written again", () => {
  const property = fc.property(changes, fc.nat(20), fc.nat(3), fc.array(text), (written, at, cut, added) => {
    const lines = formatPatch(written, CWD).split("\n");
    const read = parsePatch(lines.toSpliced(at, cut, ...added).join("\n"), CWD);
    if (read) expect(parsePatch(formatPatch(read, CWD), CWD)).toEqual(read);
  });
  fc.assert(property, RUNS);
});

test("an edit that becomes a patch, and edits again, leaves the same file", () => {
  const piece = fc.string({ unit: fc.constantFrom("a", "b", "$&", " ", "\n"), maxLength: 6 });
  const property = fc.property(piece, piece, piece, piece, (head, middle, tail, after) => {
    const before = `<${middle}>`;
    const file = `${head}${before}${tail}\n`;
    const hunks = hunksOf([{ before, after }], file);
    const edits = toolsOfChange({ action: "update", path: "f", hunks }).flatMap(({ replacements }) => replacements);
    expect(edits.reduce((now, edit) => now.replace(edit.before, () => edit.after), file)).toBe(
      `${head}${after}${tail}\n`,
    );
  });
  fc.assert(property, RUNS);
});

const patch = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");
const ADD = patch("*** Add File: g", "+x");
const added = (path) => [{ action: "add", path, content: "x\n" }];

test.for([
  ["wrapped for a shell", { command: ["apply_patch", `<<'EOF'\n${ADD}\nEOF\n`] }, added(`${CWD}/g`)],
  ["with an indented directive", { command: ["applypatch", patch("  *** Add File: g", "+x")] }, added(`${CWD}/g`)],
  [
    "for an environment",
    { command: ["apply_patch", ADD.replace("\n", "\n*** Environment ID: a\n")] },
    added(`${CWD}/g`),
  ],
  ["after a cd", { cmd: `cd 'a b' && apply_patch <<'END'\n${ADD}\nEND` }, added(`${CWD}/a b/g`)],
])("a patch %s is read as Codex reads it", ([, input, changes]) => {
  expect(namedTool("shell", input, { project: CWD, current: CWD })).toEqual({ kind: "patch", changes });
});

test("Hermes's move is a move", () => {
  expect(parsePatch(patch("*** Move File: a -> b"), CWD).flatMap(toolsOfChange)).toEqual([
    { kind: "shell", command: `mv ${CWD}/a ${CWD}/b` },
  ]);
});

test("a blank line in a hunk never makes an edit of nothing, which would mean a new file", () => {
  const tools = (...lines) => parsePatch(patch("*** Update File: f", ...lines), CWD).flatMap(toolsOfChange);
  expect(tools("@@", "", "+x")).toMatchObject([{ replacements: [{ before: "\n", after: "\nx\n" }] }]);
  const [{ command }] = tools("@@", "+it's $x", "");
  expect(String(execFileSync("/bin/sh", ["-c", command.replace(/ >> .*/, "")], { env: {} }))).toBe("it's $x\n");
});
