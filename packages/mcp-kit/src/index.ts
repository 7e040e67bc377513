export { type Action, actionTool } from "./action-tool.ts";
export { readConfig } from "./adapter/config.ts";
export { mcpMessage } from "./app/wire.ts";
export { embedApp } from "./embedded-app.ts";
export { readJsonFile } from "./json-file.ts";
export { plainTool } from "./plain-tool.ts";
export { serveTools } from "./server.ts";
export { callTool, type Tool } from "./tool.ts";
