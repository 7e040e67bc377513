import type { AcpQuirks } from "@opal/agent-client/acp";
import type { Vendor } from "../vendor.ts";
import { geminiHomeLayout } from "./home.ts";

const quirks: AcpQuirks = {
  serverOf: ({ _meta }) => (_meta?.["gemini-cli"] as { mcp?: { server_name?: string } } | undefined)?.mcp?.server_name,
  failsSilently: true,
  literal: (value) => value.replaceAll("$", "\\$"),
  // Without the zero-width space, Gemini CLI runs such a prompt as a command, or drops it when the session is resumed.
  verbatim: (text) => (/^\s*([/$?]|<hook_context>)/.test(text) ? `\u200b${text}` : text),
};

export const gemini: Vendor = {
  title: "Gemini CLI",
  order: 3,
  nameInSkill: "Gemini",
  hue: 220,
  mcpClientName: "gemini",
  command: ["gemini"],
  installHint: "npm install -g @google/gemini-cli",
  distribution: { registry: "npm", package: "@google/gemini-cli", version: "0.72.0" },
  home: geminiHomeLayout,
  async driver() {
    const { startAcp } = await import("@opal/agent-client/acp");
    return async (options) => {
      const command = [...options.command, "--acp", "--approval-mode=default"];
      // By default Gemini CLI relaunches itself, which costs a second and a wrapper process of 170 MB.
      const env = { GEMINI_CLI_NO_RELAUNCH: "true", ...options.env };
      const start = options.permissions === "read-only" ? (await import("./read-only.ts")).startReadOnly : startAcp;
      return start({ ...options, command, env }, quirks);
    };
  },
  hooks: async () => (await import("./hooks.ts")).geminiHooks,
  // Gemini CLI joins from its terminal UI, but nothing can wake it, so its mail arrives with its next turn.
  terminal: async () => ({}),
  retriesSilently: true,
  markers: ["GEMINI_CLI"],
  sessionVariables: [],
};
