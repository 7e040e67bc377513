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
 * An app inside a server that has other work, at the cost of two small tools. `name` opens the widget, which
 * reaches all the app's tools through `name_call`; hosts keep that one from the model.
 */
export function embedApp(definition: WrappedApp, { name, description, html, projectDir }: Embedding) {
  const app = typedApp(definition);
  const inner = appTools(app, { projectDir });
  const open: Tool = {
    ...{ name, description },
    annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
    inputSchema: { type: "object", properties: {} },
    _meta: widgetLinks(app),
    call: async () => ({
      content: [{ type: "text", text: `Opened ${app.name}, if this host shows widgets.` }],
      structuredContent: { appId: app.id, displayMode: app.widget.defaultDisplayMode },
    }),
  };
  const tunnel: Tool = {
    name: `${name}_call`,
    description: "For the widget only.",
    annotations: { readOnlyHint: app.actions.every(({ readOnly }) => readOnly), openWorldHint: false },
    inputSchema: { type: "object", properties: { action: { type: "string" }, input: { type: "object" } } },
    _meta: { ui: { visibility: ["app"] }, "openai/visibility": "private", "openai/widgetAccessible": true },
    async call({ action, input = {}, ...others }, context) {
      const tool = inner.find((each) => each.name === action);
      if (!tool) throw new OpalError("not_found", `${app.name} has no action ${action}.`);
      const { projectDir: _, ...own } = { ...(input as object), ...others } as Record<string, unknown>;
      const { structuredContent } = await tool.call(own, context);
      return { content: [], structuredContent };
    },
  };
  return { tools: [open, tunnel], resources: [widgetResource(app, html)] };
}
