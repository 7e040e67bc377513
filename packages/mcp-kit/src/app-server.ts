import { Console } from "node:console";
import type { App } from "./app/app.ts";
import { type ProjectDefaults, SANDBOX_META_KEY } from "./app/projects.ts";
import { appTools } from "./app/tools.ts";
import { widgetResource } from "./app/widget.ts";
import { type AppDefinition, AppError } from "./definition/index.ts";
import { serveTools } from "./server.ts";
import type { Tool } from "./tool.ts";
import { typedApp } from "./typed/app.ts";

export interface ServeOptions extends ProjectDefaults {
  /** The widget, as one self-contained page. */
  html(): string | Promise<string>;
}

const INSTRUCTIONS =
  "Read get_app_state first, and pass its version as expectedVersion. After VERSION_CONFLICT, read again and plan anew.";

/**
 * How long the process stays after its host has gone. This is longer than the server takes to abort waiting calls, and
 * shorter than a host waits before it kills the process.
 */
const EXIT_DELAY_MS = 1000;

const runningCalls = new Set<Promise<unknown>>();

/**
 * Records a tool's running calls, so that the process does not exit during one, and turns its errors into `AppError`s.
 */
const tracked = (tool: Tool): Tool => ({
  ...tool,
  call(input, context) {
    const call = tool.call(input, context).catch((error) => Promise.reject(AppError.from(error)));
    runningCalls.add(call);
    return call.finally(() => runningCalls.delete(call));
  },
});

/**
 * Exits once the host has gone and the running calls have ended. An app's timers or pools would otherwise keep it
 * alive.
 */
function exitAfterHost(): void {
  const exit = () => Promise.allSettled(runningCalls).then(() => process.exit());
  process.stdin.once("end", () => setTimeout(exit, EXIT_DELAY_MS).unref());
}

/** Sends console output to standard error, because standard output carries the protocol. */
function divertConsole(): void {
  globalThis.console = new Console(process.stderr);
}

function serve(app: App, { html, ...defaults }: ServeOptions): Promise<void> {
  exitAfterHost();
  return serveTools({
    name: app.id,
    version: app.version ?? "0.1.0",
    instructions: `${app.description} ${INSTRUCTIONS}`,
    tools: appTools(app, defaults).map(tracked),
    resources: [widgetResource(app, html)],
    experimental: { [SANDBOX_META_KEY]: {} },
  });
}

/**
 * Serves an app from `defineApp` or `wrapApp` on the standard streams. Pass a function that loads the app to keep what
 * it logs while loading off standard output too.
 */
export async function serveApp(
  app: AppDefinition | (() => Promise<AppDefinition>),
  options: ServeOptions,
): Promise<void> {
  divertConsole();
  await serve(typedApp(typeof app === "function" ? await app() : app), options);
}

/** Serves the app that an `agent-plugin.config.json` and its adapter define, on the standard streams. */
export async function serveAdapter(configPath: string, options: ServeOptions): Promise<void> {
  divertConsole();
  await serve(await (await import("./adapter/app.ts")).adapterApp(configPath), options);
}
