import { readFileSync } from "node:fs";
import { installedFile } from "@opal/core";
import type { ServeOptions } from "@opal/mcp-kit/serving";
import { serveBundle } from "./building/code-cache.ts";
import { findApp, projectFolder, type Source, type SourceFlags, stockWidget } from "./source.ts";

async function widgetOf({ example, widget, folder }: Source): Promise<string> {
  if (example) return readFileSync(installedFile(`examples/${example}/widget.html`), "utf8");
  if (!widget) return stockWidget();
  return (await import("./building/page.ts")).buildPage(widget, folder);
}

/** Runs `opal widget serve`. The build tools are imported only when there is something to build. */
export async function serve(folder: string | undefined, flags: SourceFlags & { project?: string }): Promise<void> {
  const app = findApp(folder, flags);
  let built: string | undefined;
  const options: ServeOptions = {
    projectDir: flags.project && projectFolder(flags.project),
    // The widget is built only when a host asks for it, which a host in a terminal never does.
    async html() {
      built ??= await widgetOf(app);
      return built;
    },
  };
  if (app.kind === "adapter") return (await import("@opal/mcp-kit/serving")).serveAdapter(app.entry, options);
  const server = app.example
    ? installedFile(`examples/${app.example}/app.cjs`)
    : await (await import("./building/server-cache.ts")).upToDateBundle(app);
  await serveBundle(server, options);
}
