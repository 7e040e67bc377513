import { randomUUID } from "node:crypto";
import { join, resolve } from "node:path";
import { type AgentSettings, bridgeOperations } from "@opal/client";
import { OpalError, parseInput } from "@opal/core";
import { checkSettings, requireConsent } from "../http/consent.ts";
import type { Call, Provider } from "./call.ts";

/** The user id for a call that names none. A Convertigo engine would use its signed-in user instead. */
const TOKEN_HOLDER = "opal:token-holder";

const CDP_PARAMETERS = [
  "playwrightCdpEndpoint",
  "viewerCdpEndpoint",
  "browserDebugUrl",
  "browserDevToolsWebSocketUrl",
  "browserDevToolsJsonUrl",
  "playwrightMcpEndpoint",
];

export function workspaceOf({ home, parameters }: Call): string {
  return resolve(join(home, "workspace"), parameters.text("workspaceRoot") ?? ".");
}

export function pathOf(call: Call, parameter: string): string | undefined {
  const path = call.parameters.text(parameter);
  return path && resolve(workspaceOf(call), path);
}

export function cdpEndpointOf({ parameters }: Call, provider: Provider): string | undefined {
  if (provider !== "codex") return undefined;
  const cdpEndpoint = parameters.text(...CDP_PARAMETERS)?.replace(/\/json\/?$/, "");
  return parseInput(bridgeOperations.startAgent.input.pick({ cdpEndpoint: true }), { cdpEndpoint }).cdpEndpoint;
}

/** Parses an agent's settings, and checks the user's consent to them as `/v1` does for an application. */
export function checkedSettings(call: Call, input: object): AgentSettings {
  const settings = parseInput(bridgeOperations.startAgent.input, input);
  checkSettings(call, settings);
  return settings;
}

function homeOf(call: Call, provider: Provider, cdpEndpoint: string | undefined) {
  const { parameters, session } = call;
  const path = pathOf(call, `${provider}Home`);
  if (path) return { path };
  const named = parameters.text(`${provider}HomeScope`)?.toLowerCase();
  const scope = named ?? (provider === "vibe" ? "shared" : cdpEndpoint ? "conversation" : "user");
  // A client that asks for the user scope without a user id gets an error, rather than a home that all its users share.
  const userId = parameters.text("userId") ?? (!named && scope === "user" ? TOKEN_HOLDER : undefined);
  let conversationId = parameters.text("conversationId");
  if (scope === "conversation" && !conversationId) conversationId = session.conversationId ??= randomUUID();
  return { scope, userId, conversationId, projectId: parameters.text("projectId") };
}

/** Reads the parameters that setup and start have in common: the home, and the MCP servers for its config. */
export function homeChoice(call: Call, provider: Provider) {
  const url = call.parameters.text("mcpEndpoint");
  const cdpEndpoint = cdpEndpointOf(call, provider);
  const name = provider === "codex" ? "convertigo" : "Convertigo";
  const choice = {
    provider,
    home: homeOf(call, provider, cdpEndpoint),
    cdpEndpoint,
    mcpServers: url && [{ name, url }],
  };
  const { cwd: _, ...settings } = parseInput(bridgeOperations.startAgent.input, { ...choice, cwd: workspaceOf(call) });
  checkSettings(call, settings);
  return settings;
}

export function modelOf({ parameters }: Call, provider: Provider) {
  const model = parameters.text("model");
  // `vibe-thinking` means the default model. That alias exists only in the config that Convertigo's bridge writes.
  if (provider === "vibe") return { model: model === "vibe-thinking" ? undefined : model };
  return { model, effort: parameters.text("reasoningEffort"), serviceTier: parameters.text("serviceTier") };
}

/**
 * Convertigo's bridge bypasses approvals by default. Opal does so only with the user's consent, even if the call asks
 * for it.
 */
export function permissionsOf(call: Call, provider: Provider): Pick<AgentSettings, "permissions" | "sandbox"> {
  const { parameters, limits } = call;
  const consent = limits().allow_approval_bypass;
  if (provider === "vibe") return { permissions: consent ? "allow" : "ask", sandbox: undefined };
  const bypass = parameters.flag("bypassApprovalsAndSandbox");
  if (bypass)
    requireConsent(call, "allow_approval_bypass", "bypassApprovalsAndSandbox would let Codex do anything unasked.");
  const permissions = (bypass ?? consent) ? "allow" : "ask";
  const sandbox = parameters.text("sandbox") ?? (permissions === "allow" ? "danger-full-access" : "workspace-write");
  if (sandbox === "read-only") return { permissions: "read-only", sandbox: undefined };
  // The policy must not be `allow` here, because that would grant every request to leave the sandbox.
  if (sandbox === "workspace-write") return { permissions: "ask", sandbox };
  if (sandbox !== "danger-full-access")
    throw new OpalError("invalid_input", "sandbox: must be read-only, workspace-write or danger-full-access");
  requireConsent(call, "allow_approval_bypass", "sandbox=danger-full-access would take Codex out of its sandbox.");
  return { permissions, sandbox: "none" };
}
