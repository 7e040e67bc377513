import { serversByName } from "../server-tables.ts";
import type { Vendor } from "../vendor.ts";

export const codex: Vendor = {
  title: "Codex",
  hue: 173,
  plugin: async () => (await import("./plugin.ts")).codexPlugin,
  mcpClientName: "codex",
  command: ["codex"],
  installHint: "npm install -g @openai/codex",
  distribution: { registry: "npm", package: "@openai/codex", version: "0.177.3" },
  home: {
    variable: "CODEX_HOME",
    usual: ".codex",
    config: "config.toml",
    logins: ["auth.json"],
    setServer: serversByName("mcp_servers", (address) => ({ ...address, startup_timeout_sec: 60 })),
  },
  driver: async () => (await import("./driver.ts")).startCodex,
  hooks: async () => (await import("./hooks.ts")).codexHooks,
  markers: ["CODEX_THREAD_ID", "CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED"],
  sessionVariables: ["CODEX_SESSION_ID", "CODEX_TOOL_CALL_ID"],
  callerSession(env, meta) {
    const [id, rootId] =
      typeof meta.threadId === "string" ? [meta.threadId, meta.sessionId] : [env.CODEX_THREAD_ID, env.CODEX_SESSION_ID];
    return id ? { id, rootId: typeof rootId === "string" ? rootId : undefined } : undefined;
  },
  renameSession: async (program, threadId, name) =>
    (await import("./one-call.ts")).callOnce(program, "thread/name/set", { threadId, name }),
  terminal: async () => (await import("./terminal.ts")).codexTerminal,
};
