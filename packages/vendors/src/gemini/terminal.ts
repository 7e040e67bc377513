import { join, resolve } from "node:path";
import {
  addHook,
  HOOKS_NAME,
  removeHooks,
  sighting,
  type TerminalEvent,
  type TerminalKit,
  textIn,
} from "@opal/agent-client/for-vendors";
import { type Env, userHome } from "@opal/core";

const EVENTS = ["SessionStart", "BeforeAgent", "AfterTool", "Notification", "AfterAgent", "SessionEnd"];

const home = (env: Env) => join(env.GEMINI_CLI_HOME || userHome(env), ".gemini");
const settingsPath = (env: Env) => join(home(env), "settings.json");

function eventOf(payload: Record<string, unknown>): TerminalEvent | undefined {
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { moment: "session-start" };
    case "BeforeAgent":
      return { moment: "turn-start", text: textIn(payload.prompt) ?? "" };
    case "AfterTool": {
      const writes = payload.tool_name === "write_file" || payload.tool_name === "replace";
      const path = writes && textIn((payload.tool_input as { file_path?: unknown }).file_path);
      return { moment: "tool-end", files: path ? [resolve(`${payload.cwd}`, path)] : [], subagent: false };
    }
    case "Notification":
      return payload.notification_type === "ToolPermission"
        ? { moment: "permission", text: textIn(payload.message) ?? "" }
        : undefined;
    case "AfterAgent":
      return { moment: "turn-end", outcome: "answer", text: textIn(payload.prompt_response) ?? "" };
    case "SessionEnd":
      return payload.reason === "clear" ? undefined : { moment: "session-end" };
    default:
      return undefined;
  }
}

/** It has no channel by which to be woken, so its mail comes with its next turn. */
export const geminiTerminal: TerminalKit = {
  home,
  install(drafts, { hook, server: { name, command, args } }, env) {
    const settings = drafts.json(settingsPath(env));
    for (const event of EVENTS)
      addHook(settings, { name: HOOKS_NAME, command: hook }, { event, options: { name: "opal", timeout: 10_000 } });
    settings.set(["mcpServers", name], { command, args, trust: true });
  },
  uninstall(drafts, { server }, env) {
    const settings = drafts.json(settingsPath(env));
    removeHooks(settings, HOOKS_NAME);
    settings.remove(["mcpServers", server.name]);
  },
  read(payload) {
    const seen = sighting(payload, eventOf(payload));
    return seen && { ...seen, fresh: payload.source !== "resume" };
  },
};
