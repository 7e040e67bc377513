import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { StartOptions, Turns } from "@opal/agent-client/for-vendors";
import { onlyReads } from "@opal/agent-client/for-vendors";
import { parse } from "jsonc-parser/lib/esm/main.js";
import { settingsPath } from "./home.ts";
import { toolCall } from "./transcript.ts";

/** The tools that change no file. Claude Code's own rules, and the user's hooks, decide about these. */
const HARMLESS_TOOLS = new Set(
  `Read Glob Grep LSP WebFetch WebSearch ToolSearch Skill AskUserQuestion EnterPlanMode ExitPlanMode ReportFindings
   StructuredOutput TodoWrite TaskCreate TaskGet TaskList TaskUpdate TaskOutput TaskStop ListAgents SendMessage
   ScheduleWakeup ListMcpResourcesTool ReadMcpResourceTool`.split(/\s+/),
);

interface ToolUse {
  tool_use_id: string;
  tool_name: string;
  tool_input: Record<string, unknown>;
}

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
export function readOnlyArguments(options: StartOptions, trusted: string[]): string[] {
  const permissions = {
    allow: trusted,
    ask: restrictionsOf(options, "ask"),
    deny: restrictionsOf(options, "deny"),
  };
  return [`--managed-settings=${JSON.stringify({ allowManagedPermissionRulesOnly: true, permissions })}`];
}

function isHarmless({ tool_name: name, tool_input: input }: ToolUse, { mcpServers }: StartOptions): boolean {
  if (name === "Bash") return onlyReads(input.command);
  // A subagent's own calls are checked one by one, but its isolation would make a worktree and a branch.
  if (name === "Agent" || name === "Task") return !input.isolation;
  return HARMLESS_TOOLS.has(name) || mcpServers.some((each) => each.trusted && name.startsWith(`mcp__${each.name}__`));
}

/**
 * The output of Opal's hook before each call of a read-only agent. A hook's denial is the one thing that no rule or
 * hook of the user's can override, and Claude Code also denies the call if Opal is no longer there to answer.
 */
export async function guardReadOnly(turns: Turns, key: string, payload: object, options: StartOptions) {
  const use = payload as ToolUse;
  if (isHarmless(use, options)) return {};
  if ((await turns.permit(key, toolCall(use.tool_use_id, use.tool_name, use.tool_input))).decision === "allow")
    return {};
  const permissionDecisionReason =
    "This session is read-only. Use the tools that read, or plain commands such as cat, grep, find and git diff, " +
    "without redirections, variables or substitutions.";
  return { hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason } };
}
