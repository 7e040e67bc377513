import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type AcpQuirks, startAcp } from "@opal/agent-client/acp";
import type { RunningAgent, StartOptions } from "@opal/agent-client/for-vendors";
import { onlyReads } from "@opal/agent-client/for-vendors";
import { userHome } from "@opal/core";
import { parse } from "jsonc-parser/lib/esm/main.js";
import { getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { geminiHome, settingsPath } from "./home.ts";

type Rule = Record<string, unknown>;

const CHANGING_TOOLS = ["run_shell_command", "write_file", "replace", "web_fetch", "save_memory", "mcp_*"];

/**
 * A pattern that every call matches. Under a rule without a pattern, Gemini CLI runs the commands that it takes for
 * harmless without asking.
 */
const ANY_ARGUMENTS = { argsPattern: "." };

/** The policy files that Gemini CLI would load for the user, those that rank highest first. */
function usersPolicyFiles({ env, cwd }: StartOptions): string[][] {
  const folder = geminiHome(env);
  const settingsFile = settingsPath(env);
  const settings = existsSync(settingsFile) ? parse(new TextDecoder().decode(readFileSync(settingsFile))) : undefined;
  const tiers: string[][] = [
    settings?.adminPolicyPaths ?? [],
    settings?.policyPaths?.length ? settings.policyPaths : [join(folder, "policies")],
  ];
  return tiers.map((paths) =>
    paths
      .map((path) => resolve(cwd, path.replace(/^~(?=\/|$)/, userHome(env))))
      .filter((path) => existsSync(path))
      .flatMap((path) => (statSync(path).isDirectory() ? readdirSync(path).map((name) => join(path, name)) : path))
      .filter((path) => path.endsWith(".toml")),
  );
}

function rulesIn(file: string): Rule[] {
  try {
    const { rule } = getStaticTOMLValue(parseTOML(readFileSync(file, "utf8"))) as { rule?: unknown };
    return Array.isArray(rule) ? rule : [];
  } catch (error) {
    // Gemini CLI also ignores a file that it cannot parse.
    if (error instanceof ParseError) return [];
    throw error;
  }
}

/** Opal's policy outranks the user's, so it repeats the user's rules. A rule that denies is kept, and any other asks. */
function usersRules(options: StartOptions): Rule[] {
  return usersPolicyFiles(options)
    .flatMap((files) => files.flatMap(rulesIn).sort((one, other) => Number(other.priority) - Number(one.priority)))
    .map((rule) => {
      if (rule.decision === "deny") return rule;
      const hasPattern = rule.argsPattern || rule.commandPrefix || rule.commandRegex;
      return { ...rule, ...(!hasPattern && ANY_ARGUMENTS), decision: "ask_user" };
    });
}

function tomlValue(value: unknown): string {
  if (typeof value !== "object" || Array.isArray(value)) return JSON.stringify(value);
  const fields = Object.entries(value ?? {}).map(([key, each]) => `${JSON.stringify(key)} = ${tomlValue(each)}`);
  return `{ ${fields.join(", ")} }`;
}

/**
 * Writes rules of which the first that matches decides: they have one priority, and their files load by name.
 * Each has a file to itself, because Gemini CLI drops a whole file for one malformed rule.
 */
function writePolicy(folder: string, rules: Rule[]): void {
  for (const [index, rule] of rules.entries()) {
    const name = `${String(index).padStart(6, "0")}.toml`;
    writeFileSync(join(folder, name), `rule = [${tomlValue({ ...rule, priority: 999 })}]\n`);
  }
}

function readOnlyArguments({ mcpServers }: StartOptions, policyFolder: string): string[] {
  // A server with `trust: true` in the user's settings is never asked about, so only those that Opal gives are started.
  // An empty list would allow all.
  const servers = mcpServers.length ? mcpServers.map(({ name }) => name) : ["opal-no-server"];
  return [
    `--admin-policy=${policyFolder}`,
    // Where the system has policies of its own, Gemini CLI ignores the flag above, and this one takes effect.
    `--policy=${policyFolder}`,
    ...servers.map((name) => `--allowed-mcp-server-names=${name}`),
  ];
}

/** Starts Gemini CLI under a policy that brings every call that could change something to Opal, whatever the user allows. */
export async function startReadOnly(options: StartOptions, quirks: AcpQuirks): Promise<RunningAgent> {
  const folder = mkdtempSync(join(tmpdir(), "opal-policy-"));
  try {
    writePolicy(folder, [...usersRules(options), { toolName: CHANGING_TOOLS, decision: "ask_user", ...ANY_ARGUMENTS }]);
    const command = [...options.command, ...readOnlyArguments(options, folder)];
    return await startAcp(
      { ...options, command },
      {
        ...quirks,
        // The title of a shell call is its whole command.
        onlyReads: ({ kind, title }) => kind === "execute" && onlyReads(title),
        refusedTool: (output) => /^Tool execution for "(.*)" denied by policy/s.exec(output)?.[1],
      },
    );
  } finally {
    // The policy is read once, when the session opens.
    rmSync(folder, { recursive: true, force: true });
  }
}
