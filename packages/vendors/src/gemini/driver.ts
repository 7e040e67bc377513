import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type AcpQuirks, startAcp } from "@opal/agent-client/acp";
import { type Driver, onlyReads, type StartOptions } from "@opal/agent-client/for-vendors";
import { OpalError } from "@opal/core";
import { geminiHome, geminiHomeLayout, LOGIN_HINT, settingsPath } from "./home.ts";
import { askingPolicy, guardingPolicy, usersAskRules } from "./policy.ts";
import { readSettings } from "./settings.ts";

const QUIRKS: AcpQuirks = {
  mcpToolOf({ _meta }) {
    const { mcp } = (_meta?.["gemini-cli"] ?? {}) as { mcp?: { server_name: string; tool_name: string } };
    return mcp && { server: mcp.server_name, tool: mcp.tool_name };
  },
  titleIsCommand: true,
  // A call's id begins with the name of its tool.
  overwrites: ({ toolCallId }) => toolCallId.startsWith("write_file"),
  // Gemini CLI offers this only with the setting `security.enablePermanentToolApproval`.
  storingOptionId: "proceed_always_and_save",
  failsSilently: true,
  literal: (value) => value.replaceAll("$", "\\$"),
  // Without the zero-width space, Gemini CLI runs such a prompt as a command, or drops it when the session is resumed.
  verbatim: (text) => (/^\s*([/$?]|<hook_context>)/.test(text) ? `\u200b${text}` : text),
  retryIn(thought) {
    const [, attempt, maxAttempts, reason, seconds] =
      /^\[Retry (\d+)\/(\d+)\] (.*)\. Retrying in (\d+)s\.\.\.$/s.exec(thought) ?? [];
    if (!reason) return undefined;
    return { reason, attempt: Number(attempt), maxAttempts: Number(maxAttempts), delayMs: Number(seconds) * 1000 };
  },
  loginHint: LOGIN_HINT,
  // Google answers a wrong key with the status 400.
  refusesLogin: (message) => /API_KEY_INVALID|API key (not valid|expired)|client is no longer supported/.test(message),
  workspaceNotice:
    "Gemini CLI has no sandbox that Opal can turn on. Edits in its folder are allowed, and commands that do more than " +
    "read are asked about. Your own MCP servers are not started.",
};

const READ_ONLY_QUIRKS: AcpQuirks = {
  ...QUIRKS,
  onlyReads: ({ kind, title }) => kind === "execute" && onlyReads(title),
  refusedTool: (output) => /^Tool execution for "(.*)" denied by policy/s.exec(output)?.[1],
};

function permissionArguments(options: StartOptions, policyFolder: string): string[] {
  // Only under `ask` does the user's own default mode apply.
  if (options.permissions === "ask") return askingPolicy(options, policyFolder);
  return ["--approval-mode=default", ...(options.permissions === "allow" ? [] : guardingPolicy(options, policyFolder))];
}

export const startGemini: Driver = async (options) => {
  const policyFolder = mkdtempSync(join(tmpdir(), "opal-policy-"));
  try {
    const launch = {
      command: [...options.command, "--acp", ...permissionArguments(options, policyFolder)],
      // By default Gemini CLI relaunches itself, which costs a second and a wrapper process of 170 MB.
      env: { GEMINI_CLI_NO_RELAUNCH: "true", ...options.env },
      // Gemini CLI takes settings from a project's `.env` too.
      settingsNames: [...(options.settingsNames ?? []), ".env"],
    };
    const quirks =
      options.permissions === "read-only" ? READ_ONLY_QUIRKS : { ...QUIRKS, askedByUser: usersAskRules(options) };
    return await startAcp({ ...options, ...launch }, quirks);
  } finally {
    // The policy is read once, when the session opens.
    rmSync(policyFolder, { recursive: true, force: true });
  }
};

export async function hasLogin(program: Pick<StartOptions, "command" | "cwd" | "env">): Promise<boolean | undefined> {
  const { env } = program;
  const method = readSettings(settingsPath(env)).security?.auth?.selectedType ?? "gemini-api-key";
  if (method === "gemini-api-key" && env.GEMINI_API_KEY) return true;
  // Opening a session without a stored Google login would start one in the browser.
  if (method === "oauth-personal") {
    if (geminiHomeLayout.logins.some((name) => existsSync(join(geminiHome(env), name)))) return true;
    return env.GEMINI_FORCE_ENCRYPTED_FILE_STORAGE || env.GOOGLE_GENAI_USE_GCA ? undefined : false;
  }
  // A key may also be in the keychain or in a `.env` file, so only opening a session tells.
  try {
    const unattended = { onEvent() {}, onPermission: async () => ({ allowed: false }) };
    await (await startGemini({ ...program, ...unattended, mcpServers: [], permissions: "read-only" })).close();
    return true;
  } catch (error) {
    return OpalError.from(error).hint === LOGIN_HINT ? false : undefined;
  }
}
