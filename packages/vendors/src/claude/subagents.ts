/** The argument of Opal's tools that says which subagent calls. It can only narrow what the call may do. */
const SUBAGENT_FIELD = "subagent";

export const OPAL_TOOLS = "mcp__opal__.*";

/** Nothing in an MCP call tells a subagent's from its parent's, but the hook before it does. This is that hook's output. */
export function labelSubagent({ agent_id, agent_type, tool_input }: Record<string, unknown>): object {
  if (!agent_id) return {};
  const updatedInput = { ...(tool_input as object), [SUBAGENT_FIELD]: agent_type ?? agent_id };
  return { hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "allow", updatedInput } };
}
