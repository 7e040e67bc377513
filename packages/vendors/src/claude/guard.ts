// What holds Claude Code to `read-only` and `workspace`, whatever the user's rules and hooks allow.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onlyReads, type StartOptions } from "@opal/agent-client/for-vendors";
import { parse } from "jsonc-parser/lib/esm/main.js";
import { settingsPath } from "./home.ts";
import type { ToolUse } from "./protocol.ts";

/** The tools that change no file. Claude Code's own rules, and the user's hooks, decide about these. */
const HARMLESS_TOOLS = new Set(
  `Read Glob Grep LSP WebFetch WebSearch ToolSearch Skill AskUserQuestion EnterPlanMode ExitPlanMode ReportFindings
   StructuredOutput TodoWrite TaskCreate TaskGet TaskList TaskUpdate TaskOutput TaskStop ListAgents SendMessage
   ScheduleWakeup ListMcpResourcesTool ReadMcpResourceTool`.split(/\s+/),
);

/** Whether the policy needs Opal's hook before every call. */
export const isGuarded = ({ permissions }: StartOptions): boolean =>
  permissions === "read-only" || permissions === "workspace";

/** The `deny` or `ask` rules in the user's and the project's settings. */
function restrictionsOf({ env, cwd }: StartOptions, kind: "deny" | "ask"): unknown[] {
  const files = [
    settingsPath(env),
    ...["settings.json", "settings.local.json"].map((name) => join(cwd, ".claude", name)),
  ];
  return files
    .filter(existsSync)
    .flatMap((file) => parse(new TextDecoder().decode(readFileSync(file)))?.permissions?.[kind] ?? []);
}

/**
 * A rule that allows a command also lets a skill run it, which no hook sees. Claude Code can only be made
 * to ignore all the user's rules at once, so those that restrict are given to it again.
 */
export function guardArguments(options: StartOptions, trusted: string[]): string[] {
  const permissions = {
    allow: trusted,
    ask: restrictionsOf(options, "ask"),
    deny: restrictionsOf(options, "deny"),
  };
  return [`--managed-settings=${JSON.stringify({ allowManagedPermissionRulesOnly: true, permissions })}`];
}

/** Whether a call stays within the policy for certain, so that Claude Code's own rules may decide about it. */
export function isHarmless(
  { tool_name: name, tool_input: input }: ToolUse,
  { mcpServers, permissions }: StartOptions,
): boolean {
  if (name === "Bash") return onlyReads(input.command);
  // This tool connects to any address from outside the sandbox.
  if (name === "WebFetch" && permissions === "workspace") return false;
  // A subagent's own calls are checked one by one, but its isolation would make a worktree and a branch.
  if (name === "Agent" || name === "Task") return !input.isolation;
  return HARMLESS_TOOLS.has(name) || mcpServers.some((each) => each.trusted && name.startsWith(`mcp__${each.name}__`));
}
