import type { Readable, Writable } from "node:stream";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import {
  CallToolRequestSchema,
  type ElicitRequestFormParams,
  isInitializeRequest,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  McpError,
  ReadResourceRequestSchema,
  type Resource as ResourceListing,
} from "@modelcontextprotocol/sdk/types.js";
import type { jsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/types.js";
import { VERSION } from "@opal/core";
import { callTool, listingOf, type Tool } from "./tool.ts";

export interface Resource extends ResourceListing {
  read(): string | Promise<string>;
}

interface ServerOptions {
  name: string;
  version?: string | undefined;
  instructions: string;
  tools: Tool[];
  /** The widgets that the server offers. */
  resources?: Resource[];
  /** Capabilities that are specific to one host. */
  experimental?: Record<string, object>;
  onClient?(name: string): void;
  /** The streams to serve on, in place of the standard ones. */
  input?: Readable;
  output?: Writable;
}

const RESOURCE_NOT_FOUND = -32002;
const QUESTION_TIMEOUT_MS = 600_000;

// The form needs a field, because Codex with full access accepts an empty form without asking the user.
const CONSENT_FORM: ElicitRequestFormParams["requestedSchema"] = {
  type: "object",
  properties: { allow: { type: "boolean", title: "Allow", default: true } },
  required: ["allow"],
};

// By default the SDK builds Ajv at start-up to validate the answers to forms. This validator saves that time, and `ask`
// checks the answer to the only form itself.
const acceptAll: jsonSchemaValidator = {
  getValidator: () => (data) => ({ valid: true, data: data as never, errorMessage: undefined }),
};

function offerResources(server: Server, resources: Resource[]): void {
  server.registerCapabilities({ resources: {}, extensions: { "io.modelcontextprotocol/ui": {} } });
  server.setRequestHandler(ListResourcesRequestSchema, () => ({
    resources: resources.map(({ read: _, ...listing }) => listing),
  }));
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({ resourceTemplates: [] }));
  server.setRequestHandler(ReadResourceRequestSchema, async ({ params: { uri } }) => {
    const resource = resources.find((each) => each.uri === uri);
    if (!resource) throw new McpError(RESOURCE_NOT_FOUND, `There is no resource ${uri}.`);
    return { contents: [{ uri, mimeType: resource.mimeType, text: await resource.read(), _meta: resource._meta }] };
  });
}

/** Serves tools on the standard streams until the host closes them. */
export async function serveTools(options: ServerOptions): Promise<void> {
  const {
    name,
    version = VERSION,
    instructions,
    tools,
    resources,
    experimental,
    input = process.stdin,
    output,
  } = options;
  const server = new Server(
    { name, version },
    {
      capabilities: { tools: {}, ...(experimental && { experimental }) },
      instructions,
      jsonSchemaValidator: acceptAll,
    },
  );
  const host = () => server.getClientVersion()?.name ?? "";
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: tools.map(listingOf) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal }) => {
    const ask = async (message: string) => {
      const form = { message, requestedSchema: CONSENT_FORM };
      const { action, content } = await server.elicitInput(form, { signal, timeout: QUESTION_TIMEOUT_MS });
      return action === "accept" && content?.allow === true;
    };
    const canAsk = server.getClientCapabilities()?.elicitation?.form;
    return callTool(tools, params, { meta: params._meta ?? {}, signal, host: host(), ask: canAsk ? ask : undefined });
  });
  if (resources) offerResources(server, resources);
  // Messages that arrive together are handled side by side, so the SDK may not know the host's name at `oninitialized`.
  const transport = new StdioServerTransport(input, output);
  let clientName = "";
  transport.onmessage = (message) => {
    if (isInitializeRequest(message)) clientName = message.params.clientInfo.name;
  };
  server.oninitialized = () => options.onClient?.(clientName);
  // Closing aborts the calls that wait, which would keep the process alive without its host.
  if (resources) input.once("end", () => setTimeout(() => server.close(), 500).unref());
  await server.connect(transport);
}
