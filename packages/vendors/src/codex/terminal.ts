import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import {
  type Additions,
  Drafts,
  HOOKS_NAME,
  hookCommand,
  placesOf,
  sighting,
  type TerminalEvent,
  type TerminalKit,
  textIn,
} from "@opal/agent-client/for-vendors";
import { type Env, RpcError, userHome } from "@opal/core";
import { argumentsOf } from "@opal/platform";
import { addTrustedHooks, codexHooks, configOf, hashOfHook, hooksOf, removeTrustedHooks, snakeCase } from "./hooks.ts";

const { home } = codexHooks;
/** Codex allows the last two no more. */
const TIMEOUTS = {
  SessionStart: 10,
  UserPromptSubmit: 10,
  PostToolUse: 10,
  PermissionRequest: 10,
  Stop: 10,
  Interrupt: 3,
  SessionEnd: 3,
};
const ENTRIES = Object.entries(TIMEOUTS).map(([event, timeout]) => ({ event, options: { timeout } }));

const serverSettings = ({ command, args, variables }: Additions["server"]) => ({
  command,
  args,
  env_vars: variables,
  default_tools_approval_mode: "approve",
});

/**
 * Codex begins a turn without the tools of any MCP server that is not ready within a second, which on a busy machine
 * Opal's is not. Marking the server as `required` would keep Codex from starting once Opal is gone, so the wait is
 * lengthened instead. The odd value tells Opal's setting from one of the user's, which is left alone.
 */
const STARTUP_GRACE = { keys: ["mcp_optional_startup_grace_ms"], value: 15_001 };

function eventOf(payload: Record<string, unknown>): TerminalEvent | undefined {
  const command = textIn((payload.tool_input as { command?: unknown } | undefined)?.command) ?? "";
  const subagent = Boolean(payload.agent_id);
  if (payload.hook_event_name === "PostToolUse") {
    const named =
      payload.tool_name === "apply_patch"
        ? [...command.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm)]
        : [];
    return { moment: "tool-end", files: named.map(([, path = ""]) => resolve(`${payload.cwd}`, path)), subagent };
  }
  if (payload.hook_event_name === "PermissionRequest")
    return { moment: "permission", text: `${payload.tool_name} ${command}`.trim() };
  if (subagent) return undefined;
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { moment: "session-start" };
    case "UserPromptSubmit":
      return { moment: "turn-start", text: textIn(payload.prompt) ?? "" };
    case "Stop":
      return { moment: "turn-end", outcome: "answer", text: textIn(payload.last_assistant_message) ?? "" };
    case "Interrupt":
      return { moment: "turn-end", outcome: "interrupted", text: "", pauses: true };
    case "SessionEnd":
      return { moment: "session-end" };
    default:
      return undefined;
  }
}

function hookArguments({ hook }: Additions, env: Env): string[] {
  const drafts = new Drafts();
  if ([configOf(drafts, env), hooksOf(drafts, env)].some((file) => placesOf(file, HOOKS_NAME).length)) return [];
  const command = hookCommand({ name: HOOKS_NAME, command: hook });
  const trust = ENTRIES.map(({ event, options }) => {
    const hash = hashOfHook(event, { type: "command", command, ...options }, undefined);
    return `"/<session-flags>/config.toml:${snakeCase(event)}:0:0"={trusted_hash="${hash}"}`;
  });
  return [
    ...ENTRIES.map(
      ({ event, options }) =>
        `hooks.${event}=[{hooks=[{type="command",command=${JSON.stringify(command)},timeout=${options.timeout}}]}]`,
    ),
    `hooks.state={${trust.join(",")}}`,
  ];
}

export const codexTerminal: TerminalKit = {
  home,
  install(drafts, { hook, server }, env) {
    for (const [key, value] of Object.entries(serverSettings(server)))
      configOf(drafts, env).set(["mcp_servers", server.name, key], value);
    if (configOf(drafts, env).get(STARTUP_GRACE.keys) === undefined)
      configOf(drafts, env).set(STARTUP_GRACE.keys, STARTUP_GRACE.value);
    addTrustedHooks(drafts, { name: HOOKS_NAME, command: hook }, ENTRIES, env);
  },
  uninstall(drafts, { server }, env) {
    for (const key of Object.keys(serverSettings(server)))
      configOf(drafts, env).remove(["mcp_servers", server.name, key]);
    if (configOf(drafts, env).get(STARTUP_GRACE.keys) === STARTUP_GRACE.value)
      configOf(drafts, env).remove(STARTUP_GRACE.keys);
    removeTrustedHooks(drafts, HOOKS_NAME, env);
  },
  arguments(additions, env) {
    const { server } = additions;
    // Codex waits for a required server, and for one run Opal is sure to be there. JSON values are TOML values too.
    const settings = Object.entries({ ...serverSettings(server), required: true }).map(
      ([key, value]) => `mcp_servers.${server.name}.${key}=${JSON.stringify(value)}`,
    );
    // The shared daemon would give the thread another terminal's environment.
    return ["--no-daemon", ...[...settings, ...hookArguments(additions, env)].map((setting) => `--config=${setting}`)];
  },
  openSessions(env) {
    const folder = join(home(env), "thread-writer-locks");
    return (existsSync(folder) ? readdirSync(folder) : []).flatMap(
      (name) => /^([\da-f-]{36})\.lock$/.exec(name)?.[1] ?? [],
    );
  },
  showsOneSession: (pid) => argumentsOf(pid)?.includes("app-server") === false,
  read(payload, env) {
    const seen = sighting(payload, eventOf(payload));
    return (
      seen && {
        ...seen,
        turnId: textIn(payload.turn_id),
        channel: { CODEX_HOME: home(env), HOME: userHome(env), PATH: env.PATH ?? "" },
      }
    );
  },
  // Codex's own queue, which whichever process has the thread loaded takes its next turn from.
  async wake(channel, threadId, text, locate) {
    const { callOnce } = await import("./one-call.ts");
    const params = { threadId, input: [{ type: "text", text }], clientUserMessageId: crypto.randomUUID() };
    let asked = false;
    try {
      await callOnce(
        { command: locate(channel), env: channel, cwd: userHome(channel) },
        "thread/queue/add",
        params,
        () => (asked = true),
      );
      return "sent";
    } catch (error) {
      console.error(error);
      return !asked || (error as Error).cause instanceof RpcError ? "refused" : "sent";
    }
  },
};
