import { join } from "node:path";
import { type Env, userHome } from "@opal/core";
import { locateHome, serversByName } from "../homes.ts";
import type { VendorHome } from "../vendor.ts";

export const claudeHomeLayout: VendorHome = {
  variable: "CLAUDE_CONFIG_DIR",
  usual: ".claude",
  config: ".claude.json",
  logins: [".credentials.json"],
  setServer: serversByName("mcpServers", (address) => ({ type: "url" in address ? "http" : "stdio", ...address })),
};

export const claudeHome = (env: Env): string => locateHome(claudeHomeLayout, env);

export const settingsPath = (env: Env): string => join(claudeHome(env), "settings.json");

/** The file that lists the user's MCP servers. By default it is beside the home, and not inside it. */
export const serverListPath = (env: Env): string =>
  join(env[claudeHomeLayout.variable] || userHome(env), claudeHomeLayout.config);

export const LOGIN_HINT = "Run `claude auth login`, or set ANTHROPIC_API_KEY to a valid key.";
