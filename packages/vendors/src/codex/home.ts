import { existsSync, realpathSync } from "node:fs";
import type { Env } from "@opal/core";
import { locateHome, serversByName } from "../homes.ts";
import type { VendorHome } from "../vendor.ts";

export const codexHomeLayout: VendorHome = {
  variable: "CODEX_HOME",
  usual: ".codex",
  config: "config.toml",
  logins: ["auth.json"],
  setServer: serversByName("mcp_servers", (address) => ({ ...address, startup_timeout_sec: 60 })),
};

export const codexHome = (env: Env): string => locateHome(codexHomeLayout, env);

/** The home as Codex spells it, which resolves the links in `CODEX_HOME`. Codex's trust in a hook depends on this path. */
export function canonicalCodexHome(env: Env): string {
  const home = codexHome(env);
  return env[codexHomeLayout.variable] && existsSync(home) ? realpathSync.native(home) : home;
}

export const LOGIN_HINT =
  "Run `codex login`. If Codex's config.toml names another model provider, set the variable that holds its key.";
