import { join } from "node:path";
import { type Additions, IDENTITY_VARIABLE, TREE_VARIABLE } from "@opal/agent-client";
import { programCommand } from "@opal/core";

/**
 * Starts the MCP server, given Node as $0 and Opal's script as $1. An upgrade of Node can remove either, and then the
 * PATH is used. The line has no braces and no named variable, because Claude Code and Gemini CLI would expand those.
 */
const START_SERVER = 'test -f "$1" || exec opal mcp; test -x "$0" || exec node "$@"; exec "$0" "$@"';

const MARKERS = "run/tool-hooks";
const BROKER_PID = "broker";

/**
 * The files through which the broker steers the gate. `brokerPid` holds the id of the broker that keeps the markers.
 * A process's marker exists while the broker needs to hear of that agent's next tool call.
 */
export function gateFiles(home: string) {
  const folder = join(home, MARKERS);
  return { folder, brokerPid: join(folder, BROKER_PID), markerOf: (pid: number) => join(folder, String(pid)) };
}

/** The markers of a broker that has gone prove nothing, so the hook then runs, and starts a new broker. */
const IS_UNMARKED = `read -r opal_broker <"$1/${MARKERS}/${BROKER_PID}" && kill -0 "$opal_broker" && test ! -e "$1/${MARKERS}/$3"`;

/**
 * The gate lets the hook run whenever it is in doubt. It stops the hooks of the bridge's agents, on which the bridge
 * itself reports. It reads the payload that it drops, or the agent might report a broken pipe. The script has no `${`,
 * which Gemini CLI would expand, and no single quote or backslash, so that every shell can pass it on unchanged.
 */
const GATE = {
  words: `"$OPAL_HOME" "$${TREE_VARIABLE}"`,
  script: [
    'test -n "$1" || set -- ~/.opal "$2" "$3"',
    `{ test -n "$2" || { ${IS_UNMARKED}; } && command -v cat; } >/dev/null 2>&1 && exec cat >/dev/null`,
  ].join("; "),
};

/** The hook and the MCP server of this installation, through which an agent joins the broker. */
export function additionsFor(provider: string, node = process.execPath): Additions {
  const [, script] = programCommand("opal");
  return {
    hook: [node, script, "hook", provider],
    gate: GATE,
    server: {
      name: "opal",
      command: "/bin/sh",
      args: ["-c", START_SERVER, node, script, "mcp"],
      variables: ["OPAL_HOME", IDENTITY_VARIABLE, TREE_VARIABLE],
    },
  };
}
