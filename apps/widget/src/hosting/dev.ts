import { join, relative, sep } from "node:path";
import { note } from "@opal/cli";
import { OpalError } from "@opal/core";
import { watch } from "chokidar";
import pLimit from "p-limit";
import { createServer } from "vite";
import { opalRoot } from "../building/packages.ts";
import { viteConfig } from "../building/page.ts";
import { isServerInput } from "../building/server-cache.ts";
import { connectApp } from "../connection.ts";
import { findApp, projectFolder, type Source, type SourceFlags, stockWidget } from "../source.ts";
import { type BrowserFlags, showInBrowser } from "./browser-tab.ts";

const SERVER_CODE = /\.[cm]?[jt]s$|agent-plugin\.config\.json$/;
/** How long to wait after a file changes before restarting, since an editor saves in several steps. */
const DEBOUNCE_MS = 100;

async function serveWidget({ widget, folder }: Source) {
  if (!widget) return { widget: { html: stockWidget() }, close() {} };
  const vite = await createServer({
    ...viteConfig(widget, folder),
    logLevel: "error",
    cacheDir: join(folder, "node_modules/.opal-widget/vite"),
    optimizeDeps: { entries: ["index.html"] },
    server: { host: "127.0.0.1", port: 0, cors: false, fs: { allow: [widget, join(opalRoot(), "dist")] } },
  });
  await vite.listen();
  return { widget: { url: vite.resolvedUrls?.local[0] as string }, close: () => vite.close() };
}

/**
 * Runs the app's server, and restarts it whenever its code is saved. If the new version fails, the old one keeps
 * running.
 */
async function runWatchedServer(app: Source, project: string) {
  const start = () => connectApp(app, project, { onLog: (text) => note(text.trimEnd()) });
  let client = await start().catch((error) => {
    throw new OpalError("invalid_config", "The app did not start.", { cause: error });
  });
  const oneAtATime = pLimit(1);
  let timer: NodeJS.Timeout | undefined;
  async function restart() {
    const next = await start().catch(() => undefined);
    if (!next) return note("The app did not start. Its last version is still running.");
    const previous = client;
    client = next;
    note("The server has restarted.");
    await previous.close();
  }
  const ignored = (path: string) =>
    path === app.widget ||
    relative(app.folder, path)
      .split(sep)
      .some((name) => /^(\.|node_modules$|dist$)/.test(name));
  const watcher = watch(app.folder, { ignored, ignoreInitial: true }).on("all", (_, path) => {
    if (!SERVER_CODE.test(path) && !isServerInput(app, path)) return;
    clearTimeout(timer);
    timer = setTimeout(() => oneAtATime(restart), DEBOUNCE_MS);
  });
  return {
    client: () => client,
    async close() {
      clearTimeout(timer);
      await watcher.close();
      // Closing waits behind any restart, so that it closes the server that the restart has started.
      await oneAtATime(() => client.close());
    },
  };
}

/** Runs `opal widget dev`: shows the app in the browser, and reloads its widget and its server as they are edited. */
export async function dev(folder: string | undefined, flags: SourceFlags & BrowserFlags & { project?: string }) {
  const app = findApp(folder, flags);
  const server = await runWatchedServer(app, projectFolder(flags.project ?? "."));
  let page: Awaited<ReturnType<typeof serveWidget>> | undefined;
  try {
    page = await serveWidget(app);
    await showInBrowser(
      {
        title: (await server.client().listResources()).resources[0]?.title ?? "The app",
        opener: "render_agent_app",
        widget: page.widget,
        tools: async () => (await server.client().listTools()).tools,
        call: (params, signal) => server.client().callTool(params, undefined, { signal }),
      },
      flags,
    );
  } finally {
    await Promise.all([page?.close(), server.close()]);
  }
}
