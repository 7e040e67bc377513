import { readFileSync } from "node:fs";
import { installedFile } from "@opal/core";
import { embedApp } from "@opal/mcp-kit";
import type { WrappedApp } from "@opal/mcp-kit/definition";
import { agentConsole } from "./app.ts";
import type { Viewer } from "./viewer.ts";

/** The name of the tool that opens the console. */
export const CONSOLE_TOOL = "opal_console";

export const consoleHtml = () => readFileSync(installedFile("widgets/console.html"), "utf8");

export const embedConsole = (app: WrappedApp) =>
  embedApp(app, {
    name: CONSOLE_TOOL,
    description: "Show the user Opal's live console of agents, mail, threads and tasks.",
    html: consoleHtml,
  });

/** The console's tools and widget for an agent's MCP server. */
export const consoleForAgent = (evidence: Viewer["evidence"]) => embedConsole(agentConsole(evidence));
