/** The argument of Opal's tools that says which subagent calls. It can only narrow what the call may do. */
const SUBAGENT_FIELD = "subagent";

export const OPAL_TOOLS = "mcp__opal__.*";

/** Makes the `PreToolUse` hook's output, which adds the subagent's name to a call. An MCP call alone does not show its caller. */
export function labelSubagent({ agent_id, agent_type, tool_input }: Record<string, unknown>): object {
  if (!agent_id) return {};
  const updatedInput = { ...(tool_input as object), [SUBAGENT_FIELD]: agent_type ?? agent_id };
  return { hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "allow", updatedInput } };
}
