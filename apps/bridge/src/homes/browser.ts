import { existsSync } from "node:fs";
import { join } from "node:path";
import type { McpServer } from "@opal/agent-client";
import { OpalError } from "@opal/core";
import { findProgram, runtimeFolder } from "@opal/vendors";
import type { HomeContext } from "./places.ts";

export const PLAYWRIGHT_PROGRAM = "playwright-mcp";

export const BROWSER_RULE = `The tools of the MCP server "playwright" are attached to the browser that the user is looking at. \
Use only those tools for anything in a browser. Do not write Playwright scripts, drive a browser from the command line, \
speak CDP yourself or open another browser. If they show about:blank before the application has reported that browser \
control is ready (browserControlReady: true), it is still starting: ask it again. If the tools are missing, or still \
show another browser once it is ready, report a configuration problem instead of working around it.`;

export function playwrightServer({ home, env }: HomeContext, cdpEndpoint: string): McpServer {
  const managed = join(runtimeFolder(home, "playwright"), "current/bin", PLAYWRIGHT_PROGRAM);
  const command = existsSync(managed) ? managed : findProgram(PLAYWRIGHT_PROGRAM, env);
  if (!command) {
    throw new OpalError("provider_missing", "A CDP endpoint needs Playwright MCP, which is not installed.", {
      hint: "Run `opal agent install playwright`.",
    });
  }
  // Browsers show the address of their page list, but Playwright needs the address without that `/json` suffix.
  const endpoint = cdpEndpoint.replace(/\/json(\/(list|version))?\/?$/, "");
  return { name: "playwright", command, args: ["--cdp-endpoint", endpoint, "--shared-browser-context"], env: {} };
}
