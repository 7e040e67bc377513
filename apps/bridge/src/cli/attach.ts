import { runInTerminal } from "@opal/agent-client";
import { note } from "@opal/cli";
import type { Agent, BridgeClient } from "@opal/client";
import { type Env, OpalError } from "@opal/core";
import { processRef } from "@opal/platform";

/** The variables that describe a terminal and its display. They must be the person's, and not the agent's. */
const TERMINAL_VARIABLE =
  /^(TERM|TERM_\w+|TERMINFO\w*|COLORTERM|COLORFGBG|(NO|FORCE)_COLOR|COLUMNS|LINES|TMUX\w*|STY|(WAYLAND_)?DISPLAY|SSH_TTY)$/;

function inThisTerminal(agentEnv: Env): Env {
  return Object.fromEntries([
    ...Object.entries(agentEnv).filter(([name]) => !TERMINAL_VARIABLE.test(name)),
    ...Object.entries(process.env).filter(([name]) => TERMINAL_VARIABLE.test(name)),
  ]);
}

/**
 * Opens an agent's session in its vendor's terminal UI, and returns that program's exit code. The bridge takes the
 * session back when this process ends, however it ends.
 */
export async function attach(
  bridge: BridgeClient,
  { id, name, state, attached }: Agent,
  interrupt: boolean,
): Promise<number> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new OpalError("invalid_usage", "`opal agent attach` needs a terminal.", {
      hint: `From a script, use \`opal agent prompt ${name}\`.`,
    });
  }
  const holder = processRef(process.pid);
  if (!holder) throw new OpalError("internal", "The system does not list this command's own process.");
  if (!attached && (state === "busy" || state === "awaiting_input")) {
    const request = state === "awaiting_input" ? ` It waits for you: see \`opal agent status ${name}\`.` : "";
    note(
      interrupt
        ? `Interrupting ${name}'s turn.`
        : `Waiting for ${name}'s turn to end.${request} Ctrl-C gives up, and --interrupt would stop the turn.`,
    );
  }
  const { command, cwd, env } = await bridge.call("attachAgent", { agent: id, holder, interrupt });
  const exitCode = await runInTerminal(command, { cwd, env: inThisTerminal(env) });
  if (state !== "closed") note(`${name} goes on under the bridge.`);
  return exitCode;
}
