import type { Resource } from "../server.ts";
import type { App } from "./app.ts";

// Each setting appears twice: under the key of the MCP Apps standard, and under OpenAI's key.

const INLINE_SCHEMES = ["data:", "blob:"];

/** The `_meta` that ties a tool to the app's widget. */
export const widgetLinks = ({ name, widget: { resourceUri } }: App) => ({
  ui: { resourceUri, visibility: ["model", "app"] },
  "ui/resourceUri": resourceUri,
  "openai/outputTemplate": resourceUri,
  "openai/widgetAccessible": true,
  "openai/toolInvocation/invoking": `Opening ${name}…`,
  "openai/toolInvocation/invoked": `${name} is open`,
});

export const widgetResource = ({ id, description, widget }: App, read: Resource["read"]): Resource => ({
  uri: widget.resourceUri,
  name: id,
  title: widget.title,
  description,
  mimeType: "text/html;profile=mcp-app",
  _meta: {
    ui: { prefersBorder: false, csp: { connectDomains: [], resourceDomains: INLINE_SCHEMES } },
    "openai/widgetDescription": description,
    "openai/widgetPrefersBorder": false,
    "openai/widgetCSP": { connect_domains: [], resource_domains: INLINE_SCHEMES },
  },
  read,
});
