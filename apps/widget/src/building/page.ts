import { existsSync } from "node:fs";
import { join } from "node:path";
import { OpalError } from "@opal/core";
import react from "@vitejs/plugin-react";
import { build, type InlineConfig, type Rolldown } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { buildFailure } from "./failure.ts";
import { lendPackages } from "./packages.ts";

/** Vite's settings for the widget in `root`. An app's own vite.config takes the place of the React plugin. */
export function viteConfig(root: string, app?: string): InlineConfig {
  if (app) lendPackages(app);
  const appConfig = ["js", "mjs", "ts", "mts"]
    .map((extension) => join(app ?? root, `vite.config.${extension}`))
    .find(existsSync);
  return {
    root,
    configFile: appConfig ?? false,
    plugins: appConfig ? [] : [react()],
    publicDir: false,
    resolve: { dedupe: ["react", "react-dom"] },
  };
}

/** Builds the index.html in `root` into one page that contains its scripts, styles, images and fonts. */
export async function buildPage(root: string, app?: string): Promise<string> {
  const config = viteConfig(root, app);
  const built = await build({
    ...config,
    logLevel: "silent",
    plugins: [config.plugins, viteSingleFile()],
    build: { write: false, modulePreload: false, reportCompressedSize: false },
  }).catch((cause) => Promise.reject(buildFailure(root, cause)));
  const { output } = built as Rolldown.RolldownOutput;
  const page = output.find(({ fileName }) => fileName === "index.html");
  // Decoding drops a byte order mark, which a host would write into its frame as text before the doctype.
  if (page?.type === "asset" && output.length === 1) return new TextDecoder().decode(Buffer.from(page.source));
  const others = output.filter((each) => each !== page).map(({ fileName }) => fileName);
  throw new OpalError("invalid_config", `A widget is one file, but ${root} also needs ${others.join(", ")}.`);
}
