import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { type JsonFlag, print } from "@opal/cli";
import { OpalError } from "@opal/core";
import { realPath } from "@opal/platform";
import { inWords, titleOf } from "@opal/vendors";
import { quote } from "shlex";
import { lendPackages } from "./building/packages.ts";
import { loadPluginFormats } from "./packing/marketplaces.ts";
import { findApp } from "./source.ts";

const tsconfig = {
  compilerOptions: {
    target: "es2023",
    module: "preserve",
    jsx: "react-jsx",
    types: ["vite/client"],
    strict: true,
    skipLibCheck: true,
    allowImportingTsExtensions: true,
    noEmit: true,
  },
  exclude: ["dist"],
};

function idOf(folder: string): string {
  const words = basename(folder)
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return words?.join("-").slice(0, 40).replace(/-$/, "") ?? "app";
}

function requireEmpty(folder: string): void {
  if (!existsSync(folder)) return;
  if (!statSync(folder).isDirectory()) throw new OpalError("conflict", `${folder} is a file.`);
  const [held] = readdirSync(folder).filter((name) => ![".git", ".DS_Store"].includes(name));
  if (held)
    throw new OpalError("conflict", `${folder} already holds ${held}.`, { hint: "Give a new or empty folder." });
}

/** Runs `opal widget init`: copies an example into a new folder, and names the app after that folder. */
export async function init(given: string, flags: JsonFlag & { example: string }): Promise<void> {
  const [example, folder] = [findApp(undefined, flags), resolve(given)];
  const id = idOf(folder);
  requireEmpty(folder);
  cpSync(example.folder, folder, { recursive: true });

  const write = (name: string, text: string) => writeFileSync(join(folder, name), text);
  const entry = relative(example.folder, example.entry);
  const text = readFileSync(example.entry, "utf8");
  write(entry, text.replace(/(\bid: "|"appId": "|"ui:\/\/)[\w-]+/g, `$1${id}`));
  write("package.json", `${JSON.stringify({ name: id, private: true, type: "module" }, null, 2)}\n`);
  write(".gitignore", "node_modules/\ndist/\n");
  if (example.kind === "typed") write("tsconfig.json", `${JSON.stringify(tsconfig, null, 2)}\n`);
  lendPackages(realPath(folder));

  const pluginHosts = (await loadPluginFormats()).map(({ vendor }) => titleOf(vendor));
  await print(flags, { id, folder }, () =>
    [
      `Made ${id}. Its actions are in ${entry}, and its widget in widget/.`,
      "",
      `  cd ${quote(given.startsWith("-") ? folder : given)}`,
      "  opal widget dev      # see it as you edit",
      "  opal widget check",
      `  opal widget pack     # a plugin for ${inWords(pluginHosts, "and")}`,
    ].join("\n"),
  );
}
