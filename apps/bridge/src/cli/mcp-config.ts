import { readFileSync } from "node:fs";
import type { McpServer } from "@opal/agent-client";
import { type Env, OpalError } from "@opal/core";
import { type ParseError, parse } from "jsonc-parser/lib/esm/main.js";

type Table = Record<string, unknown>;

/** Fields that change neither what runs nor which tools it offers. */
const IGNORED = ["description", "timeout", "trust", "autoApprove", "alwaysAllow", "disabled", "type"];
const TRANSPORTS = ["stdio", "http", "streamable-http", "streamableHttp"];
/** Matches `${NAME}` and `${NAME:-default}` (Claude Code, Gemini CLI), and `${env:NAME}` (Cursor, VS Code). */
const VARIABLE = /\$\{(?:env:)?([^}]+?)(?::-([^}]*))?\}/g;

const isTable = (value: unknown): value is Table =>
  Boolean(value) && typeof value === "object" && !Array.isArray(value);

function expand(value: unknown, env: Env): unknown {
  if (Array.isArray(value)) return value.map((item) => expand(item, env));
  if (isTable(value)) return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, expand(item, env)]));
  return String(value).replace(VARIABLE, (_, name: string, fallback?: string) => {
    const found = env[name] || (fallback ?? env[name]);
    if (found === undefined) throw new Error(`the variable ${name} is not set`);
    return found;
  });
}

/** Converts one entry of an MCP file. Only its fields are checked here, since the bridge validates their values. */
function serverOf(name: string, entry: unknown, env: Env): McpServer {
  if (!isTable(entry)) throw new Error(`${name} is not an object`);
  const { httpUrl, ...given } = entry;
  const fields: Table = { ...given, url: httpUrl ?? given.url };
  if (!TRANSPORTS.includes(String(fields.type ?? "stdio")))
    throw new Error(`${name} has the type ${fields.type}, and only stdio and http work with every agent`);
  if (!fields.url && !fields.command) throw new Error(`${name} has neither a command nor a url`);
  const known = fields.url ? ["url", "headers"] : ["command", "args", "env"];
  // Skip empty lists and objects, because some programs write one for every field that they know.
  const stated = Object.entries(fields).filter(
    ([key, value]) => value != null && !IGNORED.includes(key) && !/^(\[\]|\{\})$/.test(JSON.stringify(value)),
  );
  const [other] = stated.find(([key]) => !known.includes(key)) ?? [];
  if (other) throw new Error(`${name} has ${other}, which cannot be passed on; it may have ${known.join(", ")}`);
  return { name, ...(expand(Object.fromEntries(stated), env) as object) } as McpServer;
}

/** Reads the servers from an MCP file of Claude Code, Gemini CLI, Cursor or VS Code. */
export function serversIn(file: string, env: Env): McpServer[] {
  try {
    const text = new TextDecoder().decode(readFileSync(file));
    const errors: ParseError[] = [];
    const document = parse(text, errors, { allowTrailingComma: true });
    // The error gives only the line number, because the text on that line may be a secret.
    if (errors[0]) throw new Error(`line ${text.slice(0, errors[0].offset).split("\n").length} is not JSON`);
    const servers: unknown = document?.mcpServers ?? document?.servers;
    if (!isTable(servers)) throw new Error('it has no object "mcpServers"');
    // Skip Opal's own server, which `opal setup` adds to such files. An agent gets that server by joining the broker.
    return Object.entries(servers)
      .filter(([name, entry]) => name !== "opal" && !(isTable(entry) && entry.disabled === true))
      .map(([name, entry]) => serverOf(name, entry, env));
  } catch (error) {
    throw new OpalError("invalid_input", `${file}: ${OpalError.from(error).message}`);
  }
}
