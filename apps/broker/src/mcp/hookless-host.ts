import { basename } from "node:path";
import { AgentHost, newCredential } from "@opal/client";
import { isExcluded, loadConfig, OpalError, opalHome, projectRoot } from "@opal/core";
import { gatherEvidence, vendors } from "@opal/vendors";

/** Whether the MCP client of this name is a vendor's program, which joins through its hooks instead. */
const joinsByHooks = (client: string) =>
  [...vendors.values()].some(({ mcpClientName }) => mcpClientName && client.startsWith(mcpClientName));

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
  if (joinsByHooks(client) || gatherEvidence(env).underAgent || isExcluded(loadConfig(opalHome(env)), process.cwd()))
    return undefined;
  // Use the same name each time, so that mail waits for the host. A second window gets a name of its own.
  return attach(slug(client), `${slug(client)}-${slug(basename(projectRoot(process.cwd())))}`).catch((error) => {
    if (OpalError.from(error).code !== "name_taken") throw error;
    return attach(slug(client), undefined);
  });
}

/** Makes an MCP host that has no hooks an agent, for as long as this server runs. */
export function joinAsHooklessHost(client: string): void {
  joining = join(client);
  // A failure to join is reported by the first tool call.
  joining.catch(() => {});
}

/** The variables that let a tool call act as the agent that `joinAsHooklessHost` attached. */
export const hooklessHostVariables = () => joining;
