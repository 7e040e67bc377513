import type { AcpQuirks } from "@opal/agent-client/acp";
import { serversByName } from "../server-tables.ts";
import type { Vendor } from "../vendor.ts";

const quirks: AcpQuirks = {
  serverOf: ({ _meta }) => (_meta?.["gemini-cli"] as { mcp?: { server_name?: string } } | undefined)?.mcp?.server_name,
  failsSilently: true,
  literal: (value) => value.replaceAll("$", "\\$"),
  // Gemini runs such a prompt as a command, or drops it when the session is resumed.
  verbatim: (text) => (/^\s*([/$?]|<hook_context>)/.test(text) ? `\u200b${text}` : text),
};

export const gemini: Vendor = {
  title: "Gemini CLI",
  hue: 220,
  mcpClientName: "gemini",
  command: ["gemini"],
  installHint: "npm install -g @google/gemini-cli",
  distribution: { registry: "npm", package: "@google/gemini-cli", version: "0.72.0" },
  home: {
    variable: "GEMINI_CLI_HOME",
    usual: "",
    state: ".gemini",
    config: "settings.json",
    logins: ["oauth_creds.json"],
    findsUsersDotenv: true,
    setServer: serversByName("mcpServers", (address) => ("url" in address ? { type: "http", ...address } : address)),
  },
  async driver() {
    const { startAcp } = await import("@opal/agent-client/acp");
    return async (options) => {
      const command = [...options.command, "--acp", "--approval-mode=default"];
      // Relaunching costs a second and a wrapper process of 170 MB.
      const env = { GEMINI_CLI_NO_RELAUNCH: "true", ...options.env };
      const start = options.permissions === "read-only" ? (await import("./read-only.ts")).startReadOnly : startAcp;
      return start({ ...options, command, env }, quirks);
    };
  },
  terminal: async () => (await import("./terminal.ts")).geminiTerminal,
  retriesSilently: true,
  markers: ["GEMINI_CLI"],
  sessionVariables: [],
};
