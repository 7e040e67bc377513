import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect } from "vitest";
import { globCommand, idiomOf, readCommand } from "../../../session/src/shell-idioms.ts";
import { CWD, test } from "./fixtures.ts";

const RUNS = { seed: 1, numRuns: 500 };
const name = fc.string({ unit: fc.constantFrom(..."ab-é😀 '\"$`\\*;>|#~\n", " | "), minLength: 1 });
const path = name.map((each) => `${CWD}/${each}`);
const count = fc.option(fc.integer({ min: 2, max: 1e6 }), { nil: undefined });

test("a read or a glob comes back from its command, whatever its path holds", () => {
  const property = fc.property(path, count, count, name, (path, firstLine, lineCount, pattern) => {
    const read = { kind: "read", path, firstLine: firstLine ?? (lineCount && 1), lineCount };
    const glob = { kind: "glob", pattern, folder: path };
    expect([idiomOf(readCommand(read), CWD), idiomOf(globCommand(glob), CWD)]).toEqual([read, glob]);
  });
  fc.assert(property, RUNS);
});

test("a command that is taken for a read prints just those lines in a real shell", ({ home }) => {
  const lines = (file) => Array.from({ length: 9 }, (_, at) => `${file}:${at + 1}\n`);
  for (const file of ["f", "g", "f g", "*", "$x"]) home.save(lines(file).join(""), file);
  const start = fc.constantFrom(
    ...["cat", "cat -n", "cat -b", "nl -ba", "head", "head -3", "head -n 2", "head -n -2", "head -c 2", "tail -n 2"],
    ...["tail -n +4", "sed -n 2,4p", "sed -n '3,$p'", "sed -n 4,2p", "sed -n '2,4p;6p'", "sed 2,4p"],
  );
  const word = fc.constantFrom(
    ...["f", "g", "'f g'", '"f g"', "f' 'g", "'*'", "*", "'$x'", '"$x"', "f\\ g", "-", "''", "f;", "#", "<f", "f\ncat"],
    ...["| sed -n '2,3p'", "| head -n 1", "|", "&& cat g"],
  );
  const commands = fc.tuple(start, fc.array(word, { minLength: 1, maxLength: 3 })).map((all) => all.flat().join(" "));
  const reads = [...new Set(fc.sample(commands, { seed: 1, numRuns: 20_000 }))].flatMap((command) => {
    const read = idiomOf(command, home.path);
    return read?.path.match(/\/(f|g|f g|\*|\$x)$/) ? { command, ...read } : [];
  });
  expect(reads.length).toBeGreaterThan(50);

  const script = reads.map(({ command }) => `${command}\necho =`).join("\n");
  const printed = execFileSync("/bin/sh", ["-c", script], { cwd: home.path, env: { PATH: "/usr/bin:/bin" } });
  const outputs = String(printed)
    .replace(/^ *\d+\t/gm, "")
    .split("=\n");
  for (const [at, { command, path, firstLine = 1, lineCount = 9 }] of reads.entries()) {
    const wanted = lines(path.slice(home.path.length + 1)).slice(firstLine - 1, firstLine - 1 + lineCount);
    expect(outputs[at], command).toBe(wanted.join(""));
  }
});

test("any other text is a command, or a read of a range that exists", () => {
  const number = fc.constantFrom("0", "1", "7", "-1", "1e3", "9".repeat(30), "$");
  const rest = fc.oneof(
    fc.string(),
    name,
    fc.tuple(number, number).map(([from, to]) => `-n '${from},${to}p' f`),
  );
  const property = fc.property(
    fc.constantFrom("cat", "sed", "head", "tail", "nl", "rg --files"),
    rest,
    (start, rest) => {
      const { firstLine = 1, lineCount = 1 } = idiomOf(`${start} ${rest}`, CWD) ?? {};
      expect([firstLine, lineCount].filter((each) => !Number.isSafeInteger(each) || each < 1)).toEqual([]);
    },
  );
  fc.assert(property, RUNS);
});
