import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { Resource } from "@modelcontextprotocol/sdk/types.js";
import { OpalError, programCommand, VERSION } from "@opal/core";
import { mcpMessage } from "@opal/mcp-kit";
import type { Source } from "./source.ts";

const WIDGET_TYPE = "text/html;profile=mcp-app";

const START_TIMEOUT_MS = 30_000;
const KEPT_LOG_LENGTH = 4000;

interface Listeners {
  onLog?(text: string): void;
  /** Called when the server writes something to its standard output that is not an MCP message. */
  onProtocolError?(error: Error): void;
}

/** Starts an app as a host would, in a process of its own. */
export async function connectApp(
  app: Source,
  project: string,
  { onLog, onProtocolError }: Listeners = {},
): Promise<Client> {
  const [command, program] = programCommand("opal-widget");
  const appArguments = app.example ? ["--example", app.example] : app.kind === "typed" ? [app.folder] : [];
  const transport = new StdioClientTransport({
    command,
    args: [program, "widget", "serve", "--project", project, ...appArguments],
    env: {
      ...(process.env as Record<string, string>),
      ...(!appArguments.length && { AGENT_PLUGIN_CONFIG: app.entry }),
    },
    stderr: "pipe",
  });
  let log = "";
  transport.stderr?.on("data", (chunk) => {
    log = `${log}${chunk}`.slice(-KEPT_LOG_LENGTH);
    onLog?.(String(chunk));
  });
  const extensions = { "io.modelcontextprotocol/ui": { mimeTypes: [WIDGET_TYPE] } };
  const client = new Client({ name: "opal-widget", version: VERSION }, { capabilities: { extensions } });
  if (onProtocolError) client.onerror = onProtocolError;
  try {
    await client.connect(transport, { timeout: START_TIMEOUT_MS });
    return client;
  } catch (cause) {
    await client.close();
    const reason = log.replace(/^error: /m, "").trim() || (cause as Error).message;
    throw new OpalError("invalid_config", `The app did not start. ${reason}`, { cause });
  }
}

/** Reads an app's widget over MCP, as a host would. */
export async function readWidget(client: Client) {
  const [resource] = (await client.listResources()).resources as [Resource];
  const { contents } = await client.readResource({ uri: resource.uri }).catch((cause) => {
    throw new OpalError("invalid_config", mcpMessage(cause), { cause });
  });
  return { resource, html: (contents[0] as { text: string }).text };
}
