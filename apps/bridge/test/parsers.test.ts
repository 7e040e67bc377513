// biome-ignore-all lint/suspicious/noTemplateCurlyInString: MCP files name variables that way
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { withHomeSettings } from "../src/cli/home-flags.ts";
import { serversIn } from "../src/cli/mcp-config.ts";
import { gatherCredentials } from "../src/homes/credentials.ts";
import { Secrets } from "../src/homes/secrets.ts";
import { loadTokens } from "../src/http/tokens.ts";
import { Parameters } from "../src/sequences/parameters.ts";
import { Sessions } from "../src/sequences/sessions.ts";

const folder = mkdtempSync(join(tmpdir(), "opal-"));
afterAll(() => rmSync(folder, { recursive: true }));

const holds = (...property) => fc.assert(fc.property(...property), { seed: 1, numRuns: 100 });
const anyText = fc.oneof(fc.string(), fc.string({ unit: "grapheme" }));
const word = fc.stringMatching(/^[A-Z][A-Z_]{0,8}$/);

function read(text, env = {}) {
  writeFileSync(join(folder, "mcp.json"), text);
  return serversIn(join(folder, "mcp.json"), env);
}

test("an MCP file gives the same servers however it was saved", () => {
  const text = anyText.filter((each) => each && !each.includes("${"));
  const table = fc.dictionary(word, text, { minKeys: 1, noNullPrototype: true });
  const server = fc.oneof(
    fc.record({ command: text, args: fc.array(text, { minLength: 1 }), env: table }),
    fc.record({ url: fc.webUrl(), headers: table }),
  );
  const savings = fc.subarray([
    (json) => json.replace(/\n}$/, ", // mine\n}"),
    (json) => json.replace('"mcpServers"', '/* VS Code */ "servers"'),
    (json) => json.replace(/^\t+"url":/gm, '"timeout": 5, "args": [], "httpUrl":'),
    (json) => json.replaceAll("\n", "\r\n"),
    (json) => `\ufeff${json}`,
  ]);
  holds(fc.dictionary(word, server), savings, (mcpServers, changes) => {
    const saved = changes.reduce((json, change) => change(json), JSON.stringify({ mcpServers }, null, "\t"));
    expect(read(saved)).toEqual(Object.entries(mcpServers).map(([name, each]) => ({ name, ...each })));
  });
});

test("an MCP file's variables are filled in once, and what is off stays off", () => {
  const mcpServers = {
    opal: { command: "opal" },
    off: { command: "x", disabled: true },
    on: { command: "${A}", args: ["${env:A}", "${B:-b}", "${EMPTY:-c}", "${EMPTY}", "$A"], env: { PORT: 80 } },
  };
  expect(read(JSON.stringify({ mcpServers }), { A: "${B}$&", EMPTY: "" })).toEqual([
    { name: "on", command: "${B}$&", args: ["${B}$&", "b", "c", "", "$A"], env: { PORT: "80" } },
  ]);
});

test.for([
  ['{"a": {"type": "sse", "url": "http://localhost/sse"}}', "a has the type sse"],
  ['{"a": {"command": "x", "excludeTools": ["rm"]}}', "a has excludeTools"],
  ['{"a": {"command": "${MISSING}"}}', "the variable MISSING is not set"],
  ['{"a": {"command": "${input:api-key}"}}', "the variable input:api-key is not set"],
  ['{"a": {}}', "a has neither a command nor a url"],
  ['{"a":\n hush}', /: line 2 is not JSON$/],
  ["[]", 'no object "mcpServers"'],
])("the MCP servers %s are refused with the cause", ([servers, cause]) => {
  expect(() => read(`{"mcpServers": ${servers}}`)).toThrow(cause);
});

test("a .env saved on Windows or for a shell gives the same variables", async () => {
  writeFileSync(join(folder, ".env"), "\ufeffA_KEY=a # mine\r\n\r\nexport B_KEY=\"b #1\"\r\nC_KEY = 'c$'");
  const homes = { layout: { logins: [] }, scope: "shared", "agent-home": folder, "user-home": folder };
  const { variables } = await gatherCredentials({ credentials: "agent-home" }, homes, {});
  expect(variables).toEqual({ A_KEY: "a", B_KEY: "b #1", C_KEY: "c$" });
});

test("--env keeps all of a value", () => {
  holds(word, anyText, (name, value) => {
    expect(withHomeSettings({ env: [`${name}=${value}`] }).env).toEqual({ [name]: value });
  });
});

test("a credential is hidden in any text: plain, in JSON, in a URL, or cut short", () => {
  const secret = anyText.map((text) => `hush-hush${text}!`);
  holds(secret, anyText, fc.nat(), (value, before, cut) => {
    const secrets = new Secrets({ A_KEY: value }, {}, []);
    const shortened = `${value.slice(0, 6 + (cut % (value.length - 6)))}…`;
    for (const form of [value, JSON.stringify(value), encodeURIComponent(value), shortened]) {
      expect(secrets.inFailure(before + form)).not.toContain("hush-h");
      expect(secrets.inOutput({ text: [before + form] }).text[0]).toContain("[A_KEY]");
    }
  });
});

test("a token gives its grant back, and none once a character is changed", () => {
  mkdirSync(join(folder, "run"));
  const { mint, holderOf } = loadTokens(folder);
  const time = fc.integer({ min: 0, max: 2 ** 31 - 1 });
  const grant = fc.record({ agentId: fc.uuid(), createdAt: time, expiresAt: time });
  holds(grant, fc.nat(), fc.string({ maxLength: 1 }), (granted, place, char) => {
    const token = mint(granted);
    const changed = [...token].with(place % token.length, char).join("");
    expect(holderOf(changed)).toEqual(changed === token ? { kind: "page", ...granted } : undefined);
    expect(holderOf(token)).toEqual({ kind: "page", ...granted });
  });
});

test("a sequence's text arrives whole, and its numbers within their bounds", () => {
  holds(anyText, fc.oneof(anyText, fc.integer().map(String)), (prompt, limit) => {
    const parameters = new Parameters("?prompt=overridden", String(new URLSearchParams({ prompt, limit })));
    expect(parameters.verbatim("prompt")).toBe(prompt);
    expect(parameters.number("limit", 100, 1, 500)).toSatisfy((n) => Number.isInteger(n) && n >= 1 && n <= 500);
  });
});

test("a session's cookie is found among others", () => {
  const sessions = new Sessions(() => 0);
  const session = { ...sessions.open(), handle: "h" };
  const [cookie] = sessions.keep(session).split(";");
  const others = fc.array(fc.constantFrom("a=b", "my-opal_session=1", "next=/?opal_session=2"));
  holds(others, others, (before, after) => {
    expect(sessions.open([...before, cookie, ...after].join("; "))).toBe(session);
  });
});
