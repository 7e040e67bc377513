import { readdirSync } from "node:fs";
import { describe, expect } from "vitest";
import { assistant, chain, header, jsonl, message, test, user } from "./fixtures.ts";

const FIRST = "é\u2028😀";
const LONG = "ü".repeat(400_000);
const whole = [`user: ${FIRST}`, `assistant: ${LONG}`, "user: last"];

describe.for([
  ["codex", [{ type: "mode" }, ...chain(user(FIRST), assistant(LONG), user("last"))]],
  ["claude", [header(), message("user", FIRST), message("assistant", LONG), message("user", "last")]],
])("towards %s", ([to, rows]) => {
  const [a, b, c, d] = rows.map((row) => jsonl([row]));
  const damage = ({ warnings }) => warnings.filter((warning) => warning.startsWith("Line"));

  test("a byte order mark, CRLF, blank lines and no final newline change nothing", async ({ home }) => {
    const twin = await home.translate(home.save(`\ufeff${a}${b}\n${c}${d}`.replaceAll("\n", "\r\n").trimEnd()), to);
    expect(twin).toMatchObject({ said: whole, losses: [], cwd: "/work/app" });
    expect(damage(twin)).toEqual([]);
  });

  test.for([
    ["cut JSON", '{"type":"us\n'],
    ["a cut character", Buffer.from("7b2261223a22e6870a", "hex")],
    ["JSON that is no record", "null\n"],
    ["NUL padding before a record", "\0".repeat(5000)],
    ["a cut record and its retry on one line", c.slice(0, 40)],
  ])("%s is reported by line, and the rest is kept", async ([, bytes], { home }) => {
    const twin = await home.translate(
      home.save(Buffer.concat([a + b, bytes, c + d].map((each) => Buffer.from(each)))),
      to,
    );
    expect(twin).toMatchObject({ said: whole, lost: { damaged_line: 1 } });
    expect(damage(twin)).toEqual([expect.stringMatching(/^Line 3 /)]);
  });

  test("an unfinished last line is taken to be still on its way", async ({ home }) => {
    const twin = await home.translate(home.save(a + b + c + d.slice(0, 30)), to);
    expect(twin).toMatchObject({ said: whole.slice(0, 2), losses: [] });
    expect(damage(twin)).toEqual([expect.stringMatching(/^Line 4.*unfinished/)]);
  });
});

test.for([
  ["empty", "", /is empty/],
  ["prose", "# Notes\n", /not a session file/],
  ["other JSON lines", '{"type":"user","name":"x"}\n', /not a session file/],
  ["binary", Buffer.alloc(100_000, 0xfe), /not a session file/],
  [
    "without a prompt",
    jsonl([header(), message("user", "<environment_context></environment_context>")]),
    /no conversation/,
  ],
])("a file that is %s is refused, and nothing is written", async ([, content, message], { home }) => {
  await expect(home.translate(home.save(content, "f"), "claude")).rejects.toMatchObject({
    code: "invalid_session",
    message: expect.stringMatching(message),
  });
  expect(readdirSync(home.path).filter((name) => name !== ".opal")).toEqual(["f"]);
});
