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

/** Longer than the server takes to abort the calls that wait, and shorter than a host waits before it kills. */
const LINGER_MS = 1000;

const running = new Set<Promise<unknown>>();

const supervised = (tool: Tool): Tool => ({
  ...tool,
  call(input, context) {
    const call = tool.call(input, context).catch((error) => Promise.reject(AppError.from(error)));
    running.add(call);
    return call.finally(() => running.delete(call));
  },
});

/** An app's own timers and connection pools would keep it alive without its host. A change under way is finished. */
function exitAfterHost(): void {
  const exit = () => Promise.allSettled(running).then(() => process.exit());
  process.stdin.once("end", () => setTimeout(exit, LINGER_MS).unref());
}

/** Standard output belongs to the protocol. */
function divertConsole(): void {
  globalThis.console = new Console(process.stderr);
}

function serve(app: App, { html, ...defaults }: ServeOptions): Promise<void> {
  exitAfterHost();
  return serveTools({
    name: app.id,
    version: app.version ?? "0.1.0",
    instructions: `${app.description} ${INSTRUCTIONS}`,
    tools: appTools(app, defaults).map(supervised),
    resources: [widgetResource(app, html)],
    experimental: { [SANDBOX_META_KEY]: {} },
  });
}

/**
 * Serves an app from `defineApp` or `wrapApp` on the standard streams. Given a function that loads the app,
 * it keeps what the app logs meanwhile off them too.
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
  await serve(await (await import("./adapter/app.ts")).foreignApp(configPath), options);
}
