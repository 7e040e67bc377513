import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, watch } from "node:fs";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import {
  addHook,
  HOOKS_NAME,
  type HookEntry,
  hookCommand,
  removeHooks,
  sighting,
  type TerminalEvent,
  type TerminalKit,
  textIn,
} from "@opal/agent-client/for-vendors";
import { type Env, jsonLine, userHome } from "@opal/core";
import { processRef } from "@opal/platform";
import { claudeHooks, settingsPath } from "./hooks.ts";
import { labelSubagent, OPAL_TOOLS } from "./subagents.ts";

const { home } = claudeHooks;
const options = { timeout: 10 };
const ENTRIES: HookEntry[] = [
  ...["SessionStart", "UserPromptSubmit", "PostToolUse", "PermissionRequest", "Stop", "StopFailure", "SessionEnd"].map(
    (event) => ({ event, options }),
  ),
  { event: "PreToolUse", matcher: OPAL_TOOLS, options },
];

/** Where the user's MCP servers are listed. */
const statePath = (env: Env) => join(env.CLAUDE_CONFIG_DIR || userHome(env), ".claude.json");

function eventOf(payload: Record<string, unknown>): TerminalEvent | undefined {
  const input = (payload.tool_input ?? {}) as Record<string, unknown>;
  const said = textIn(payload.last_assistant_message) ?? "";
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { moment: "session-start" };
    case "UserPromptSubmit":
      return { moment: "turn-start", text: textIn(payload.prompt) ?? "" };
    case "PostToolUse": {
      const path =
        /^(Multi|Notebook)?Edit$|^Write$/.test(`${payload.tool_name}`) &&
        textIn(input.file_path ?? input.notebook_path);
      return { moment: "tool-end", files: path ? [path] : [], subagent: Boolean(payload.agent_id) };
    }
    case "PermissionRequest":
      return {
        moment: "permission",
        text: `${payload.tool_name} ${textIn(input.command ?? input.file_path) ?? ""}`.trim(),
      };
    case "Stop":
      return { moment: "turn-end", outcome: "answer", text: said };
    case "StopFailure":
      return { moment: "turn-end", outcome: "failure", text: said || `${payload.error}` };
    case "SessionEnd":
      // The terminal stays, and its next session follows at once.
      return payload.reason === "clear" ? undefined : { moment: "session-end" };
    default:
      return undefined;
  }
}

/** Each running Claude Code keeps its session's id and its status in such a file. */
function statusIn(path: string): { pid?: number; sessionId?: string; status?: string } {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return {};
  }
}

export const claudeTerminal: TerminalKit = {
  home,
  install(drafts, { hook, server: { name, command, args } }, env) {
    const settings = drafts.json(settingsPath(env));
    for (const entry of ENTRIES) addHook(settings, { name: HOOKS_NAME, command: hook }, entry);
    const allowed = settings.list(["permissions", "allow"]);
    if (!allowed.includes(`mcp__${name}`)) settings.set(["permissions", "allow", allowed.length], `mcp__${name}`);
    drafts.json(statePath(env)).set(["mcpServers", name], { type: "stdio", command, args });
  },
  uninstall(drafts, { server: { name } }, env) {
    const settings = drafts.json(settingsPath(env));
    removeHooks(settings, HOOKS_NAME);
    const rule = settings.list(["permissions", "allow"]).indexOf(`mcp__${name}`);
    if (rule !== -1) settings.remove(["permissions", "allow", rule]);
    drafts.json(statePath(env)).remove(["mcpServers", name]);
  },
  arguments({ hook, server: { name, command, args } }) {
    // The same line as in the settings, which Claude Code then runs only once.
    const hooks = [{ type: "command", command: hookCommand({ name: HOOKS_NAME, command: hook }), ...options }];
    // With "=", since these flags would otherwise swallow a prompt that follows.
    return [
      `--settings=${JSON.stringify({ hooks: Object.fromEntries(ENTRIES.map(({ event, matcher }) => [event, [{ matcher, hooks }]])) })}`,
      `--mcp-config=${JSON.stringify({ mcpServers: { [name]: { command, args } } })}`,
      `--allowedTools=mcp__${name}`,
    ];
  },
  openSessions(env) {
    const folder = join(home(env), "sessions");
    const statuses = existsSync(folder) ? readdirSync(folder).map((name) => statusIn(join(folder, name))) : [];
    return statuses.flatMap(({ pid, sessionId }) => (pid && sessionId && processRef(pid) ? sessionId : []));
  },
  answerAlone: (payload) =>
    payload.hook_event_name === "PreToolUse" ? JSON.stringify(labelSubagent(payload)) : undefined,
  read(payload, env) {
    const seen = sighting(payload, eventOf(payload));
    const { CLAUDE_CODE_MESSAGING_SOCKET: socket, CLAUDE_CODE_MESSAGING_TOKEN: token = "" } = env;
    return (
      seen && {
        ...seen,
        cwd: env.CLAUDE_PROJECT_DIR ?? seen.cwd,
        headless: env.CLAUDE_CODE_ENTRYPOINT === "sdk-cli",
        fresh: payload.source !== "resume",
        turnId: textIn(payload.prompt_id),
        effort: textIn((payload.effort as { level?: unknown } | undefined)?.level),
        channel: socket ? { socket, token, status: join(home(env), "sessions", `${env.CLAUDE_PID}.json`) } : undefined,
      }
    );
  },
  async wake({ socket: path = "", token }, _sessionId, content) {
    const socket = connect(path);
    if (!(await once(socket, "connect").catch(() => false))) return "refused";
    const lines = [
      { type: "auth", token },
      { type: "user", message: { role: "user", content } },
    ];
    socket
      .on("error", () => {})
      .end(lines.map(jsonLine).join(""))
      .resume();
    return "sent";
  },
  isIdle: ({ status = "" }) => statusIn(status).status === "idle",
  watchIdle({ status = "" }, onChange) {
    if (!existsSync(status)) return undefined;
    const watcher = watch(dirname(status), (_, name) => name && status.endsWith(`/${name}`) && onChange());
    return () => watcher.close();
  },
};
