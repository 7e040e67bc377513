import { type Additions, IDENTITY_VARIABLE, TREE_VARIABLE } from "@opal/agent-client";
import { programCommand } from "@opal/core";

/**
 * Starts the MCP server, given Node as $0 and Opal's script as $1. An upgrade of Node can remove either, and then the
 * PATH is used. The line has no braces and no named variable, because Claude Code and Gemini CLI would expand those.
 */
const START_SERVER = 'test -f "$1" || exec opal mcp; test -x "$0" || exec node "$@"; exec "$0" "$@"';

/** The hook and the MCP server of this installation, through which an agent joins the broker. */
export function additionsFor(provider: string, node = process.execPath): Additions {
  const [, script] = programCommand("opal");
  return {
    hook: [node, script, "hook", provider],
    server: {
      name: "opal",
      command: "/bin/sh",
      args: ["-c", START_SERVER, node, script, "mcp"],
      variables: ["OPAL_HOME", IDENTITY_VARIABLE, TREE_VARIABLE],
    },
  };
}
