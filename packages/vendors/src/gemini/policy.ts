import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { RequestedCall, StartOptions } from "@opal/agent-client/for-vendors";
import { type Env, userHome } from "@opal/core";
import { getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { geminiHome, settingsPath } from "./home.ts";
import { projectSettingsPath, readSettings } from "./settings.ts";

type Rule = Record<string, unknown>;

const CHANGING_TOOLS = ["run_shell_command", "write_file", "replace", "web_fetch", "save_memory", "mcp_*"];

/**
 * A pattern that every call matches. Under a rule without a pattern, Gemini CLI runs the commands that it takes for
 * harmless without asking.
 */
const ANY_ARGUMENTS = { argsPattern: "." };

const usualPolicyFolder = (env: Env) => join(geminiHome(env), "policies");

/** The policy files that Gemini CLI would load for the user, those that rank highest first. */
function usersPolicyFiles({ env, cwd }: StartOptions): string[][] {
  const settings = readSettings(settingsPath(env));
  const tiers = [
    settings.adminPolicyPaths ?? [],
    settings.policyPaths?.length ? settings.policyPaths : [usualPolicyFolder(env)],
  ];
  return tiers.map((paths) =>
    paths
      .map((path) => resolve(cwd, path.replace(/^~(?=\/|$)/, userHome(env))))
      .filter((path) => existsSync(path))
      .flatMap((path) => (statSync(path).isDirectory() ? readdirSync(path).map((name) => join(path, name)) : path))
      .filter((path) => path.endsWith(".toml") && statSync(path, { throwIfNoEntry: false })?.isFile()),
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
function writePolicy(folder: string, rules: Rule[], priority: number): void {
  for (const [index, rule] of rules.entries()) {
    const name = `${String(index).padStart(6, "0")}.toml`;
    writeFileSync(join(folder, name), `rule = [${tomlValue({ ...rule, priority })}]\n`);
  }
}

/** Writes a policy that brings every call that could change something to Opal, whatever the user allows. Returns its flags. */
export function guardingPolicy(options: StartOptions, policyFolder: string): string[] {
  const { mcpServers } = options;
  writePolicy(
    policyFolder,
    [...usersRules(options), { toolName: CHANGING_TOOLS, decision: "ask_user", ...ANY_ARGUMENTS }],
    999,
  );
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

/**
 * Gemini CLI takes `uniq a b` for harmless, although it writes b. This writes a policy, ranked below all the user's
 * rules, that has it ask. Returns its flags.
 */
export function askingPolicy({ env, cwd }: StartOptions, policyFolder: string): string[] {
  // The flag replaces the user's list of policies, and which list applies depends on whether the folder is trusted.
  if (readSettings(projectSettingsPath(cwd)).policyPaths?.length) return [];
  const rule = {
    toolName: "run_shell_command",
    commandPrefix: "uniq",
    decision: "ask_user",
    modes: ["default", "autoEdit"],
  };
  writePolicy(policyFolder, [rule], 0);
  const { policyPaths } = readSettings(settingsPath(env));
  const usersPaths = policyPaths?.length ? policyPaths : [usualPolicyFolder(env)].filter(existsSync);
  return [...usersPaths, policyFolder].map((path) => `--policy=${path}`);
}

const TOOLS_OF_KIND: Partial<Record<RequestedCall["kind"], string[]>> = {
  execute: ["run_shell_command"],
  edit: ["write_file", "replace"],
  read: ["read_file", "read_many_files"],
  search: ["glob", "grep_search", "list_directory", "google_web_search"],
};

/**
 * Returns a test of whether one of the user's rules may want a call asked about. A request does not name its rule or
 * give the call's arguments, so a rule with a pattern counts for every call of its kind.
 */
export function usersAskRules(options: StartOptions): (call: RequestedCall) => boolean {
  const rules = usersPolicyFiles(options)
    .flat()
    .flatMap(rulesIn)
    .filter(({ decision }) => decision === "ask_user");
  for (const file of [settingsPath(options.env), projectSettingsPath(options.cwd)])
    rules.push({ toolName: readSettings(file).tools?.confirmationRequired ?? [] });
  return ({ kind, command = "" }) =>
    rules.some(
      ({ toolName = "run_shell_command", commandPrefix = "", mcpName }) =>
        !mcpName &&
        [toolName].flat().some((name) => name === "*" || TOOLS_OF_KIND[kind]?.includes(String(name))) &&
        [commandPrefix].flat().some((prefix) => command.includes(String(prefix))),
    );
}
