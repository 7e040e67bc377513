import { basename } from "node:path";
import { AgentHost, newCredential } from "@opal/client";
import { isExcluded, loadConfig, OpalError, opalHome, projectRoot } from "@opal/core";
import { gatherEvidence } from "@opal/vendors";

/** By the names that they give as MCP clients: those that join through their hooks. */
const HOOKED = /^(claude-code|codex|gemini)/;

let joining: Promise<Record<string, string> | undefined> | undefined;

const slug = (text: string) =>
  text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 30) || "mcp";

async function attach(provider: string, name: string | undefined): Promise<Record<string, string>> {
  const { env } = process;
  const host = new AgentHost(env, {
    credential: newCredential(),
    name,
    kind: "terminal",
    provider,
    cwd: process.cwd(),
    evidence: gatherEvidence(env),
  });
  await host.attach();
  return host.variables;
}

async function join(client: string): Promise<Record<string, string> | undefined> {
  const { env } = process;
  if (HOOKED.test(client) || gatherEvidence(env).underAgent || isExcluded(loadConfig(opalHome(env)), process.cwd()))
    return undefined;
  // The same name each time, so that mail waits for it. A second window gets one of its own.
  return attach(slug(client), `${slug(client)}-${slug(basename(projectRoot(process.cwd())))}`).catch((error) => {
    if (OpalError.from(error).code !== "name_taken") throw error;
    return attach(slug(client), undefined);
  });
}

/** Makes an MCP host that has no hooks an agent, for as long as this server runs. */
export function joinAsGuest(client: string): void {
  joining = join(client);
  // The first call reports it.
  joining.catch(() => {});
}

/** The variables that let a call act as that agent. */
export const guestIdentity = () => joining;
