import { join } from "node:path";
import type { Env } from "@opal/core";
import { locateHome, serversByName } from "../homes.ts";
import type { VendorHome } from "../vendor.ts";

export const geminiHomeLayout: VendorHome = {
  variable: "GEMINI_CLI_HOME",
  usual: "",
  state: ".gemini",
  config: "settings.json",
  logins: ["oauth_creds.json"],
  findsUsersDotenv: true,
  setServer: serversByName("mcpServers", (address) => ("url" in address ? { type: "http", ...address } : address)),
};

export const geminiHome = (env: Env): string => locateHome(geminiHomeLayout, env);

export const settingsPath = (env: Env): string => join(geminiHome(env), geminiHomeLayout.config);

export const LOGIN_HINT = "Set GEMINI_API_KEY, or run `gemini` and log in with /auth.";
