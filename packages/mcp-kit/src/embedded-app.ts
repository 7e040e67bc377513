import { OpalError } from "@opal/core";
import { appTools } from "./app/tools.ts";
import { widgetLinks, widgetResource } from "./app/widget.ts";
import type { WrappedApp } from "./definition/index.ts";
import type { Resource } from "./server.ts";
import type { Tool } from "./tool.ts";
import { typedApp } from "./typed/app.ts";

interface Embedding {
  name: string;
  description: string;
  html: Resource["read"];
  projectDir?: string | undefined;
}

/**
 * Embeds an app in a larger MCP server, using only two small tools. The tool `NAME` opens the widget. The widget calls
 * all the app's tools through `NAME_call`, which hosts hide from the model.
 */
export function embedApp(definition: WrappedApp, { name, description, html, projectDir }: Embedding) {
  const app = typedApp(definition);
  const innerTools = appTools(app, { projectDir });
  const open: Tool = {
    name,
    description,
    annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
    inputSchema: { type: "object", properties: {} },
    _meta: widgetLinks(app),
    call: async () => ({
      content: [{ type: "text", text: `Opened ${app.name}, if this host shows widgets.` }],
      structuredContent: { appId: app.id, displayMode: app.widget.defaultDisplayMode },
    }),
  };
  const dispatcher: Tool = {
    name: `${name}_call`,
    description: "For the widget only.",
    annotations: { readOnlyHint: app.actions.every(({ readOnly }) => readOnly), openWorldHint: false },
    inputSchema: { type: "object", properties: { action: { type: "string" }, input: { type: "object" } } },
    _meta: { ui: { visibility: ["app"] }, "openai/visibility": "private", "openai/widgetAccessible": true },
    async call({ action, input = {}, ...others }, context) {
      const tool = innerTools.find((each) => each.name === action);
      if (!tool) throw new OpalError("not_found", `${app.name} has no action ${action}.`);
      const { projectDir: _, ...toolInput } = { ...(input as object), ...others } as Record<string, unknown>;
      const { structuredContent } = await tool.call(toolInput, context);
      return { content: [], structuredContent };
    },
  };
  return { tools: [open, dispatcher], resources: [widgetResource(app, html)] };
}
