import { chmodSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type JsonFlag, print } from "@opal/cli";
import { OpalError, VERSION } from "@opal/core";
import type { PackedApp } from "@opal/vendors";
import { connectApp, readWidget } from "../connection.ts";
import { findApp, type Source, type SourceFlags } from "../source.ts";
import { loadPluginFormats, marketplaceWith } from "./marketplaces.ts";
import { copyIfThere, SERVER_FILE, write, writeRuntime } from "./runtime.ts";
import { type AppSummary, skillFiles, skillsOf } from "./skills.ts";

/** This file marks a folder as one that `pack` made, and so may replace. */
const MARKER_FILE = ".opal-widget.json";

/** Starts the app and asks it to describe itself, so that an app that does not run is never packed. */
async function describe(app: Source): Promise<{ summary: AppSummary; html: string }> {
  const client = await connectApp(app, app.folder);
  try {
    const { html, resource } = await readWidget(client);
    const { actions } = (await client.callTool({ name: "list_app_actions" })).structuredContent as AppSummary;
    // Some hosts, such as Codex, refuse a dot in the name of a marketplace or a server.
    const id = resource.name.replaceAll(".", "-");
    const { title: name = id, description = "" } = resource;
    return { html, summary: { id, name, description, actions, version: client.getServerVersion()?.version as string } };
  } finally {
    await client.close();
  }
}

/** Runs `opal widget pack`: writes the app as a plugin into a marketplace folder, and prints how to install it. */
export async function pack(
  folder: string | undefined,
  flags: SourceFlags & JsonFlag & { out?: string; env?: string[] },
) {
  const app = findApp(folder, flags);
  if (flags.env?.some((name) => !/^[a-z_]\w*$/i.test(name))) {
    throw new OpalError(
      "invalid_input",
      "--env takes a variable's name without a value, because a plugin is meant to be shared.",
    );
  }
  const out = resolve(flags.out ?? join(app.example ? "." : app.folder, "dist"));
  const { summary, html } = await describe(app);
  const plugin = join(out, "plugins", summary.id);
  if (existsSync(plugin) && !existsSync(join(plugin, MARKER_FILE))) {
    throw new OpalError("conflict", `${plugin} exists, and pack did not make it.`, { hint: "Give another --out." });
  }
  const skills = skillsOf(summary);
  const packed: PackedApp = {
    ...summary,
    writes: summary.actions.some(({ readOnly }) => !readOnly),
    serverFile: SERVER_FILE,
    variables: flags.env ?? [],
    skills,
  };
  // The marketplaces are read first, so that a broken one stops the command before it has written anything.
  const targets = (await loadPluginFormats()).map(({ vendor, format }) => ({
    vendor,
    format,
    marketplace: marketplaceWith(packed, format, out),
  }));

  mkdirSync(dirname(plugin), { recursive: true });
  const draft = mkdtempSync(`${plugin}-`);
  try {
    await writeRuntime(app, draft, html);
    write(draft, MARKER_FILE, { opal: VERSION });
    const files = [skillFiles(skills), ...targets.map(({ format }) => format.files(packed))];
    for (const [name, content] of files.flatMap(Object.entries)) write(draft, name, content);
    copyIfThere(app, "skills", draft);
    chmodSync(draft, 0o755);
    rmSync(plugin, { recursive: true, force: true });
    renameSync(draft, plugin);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  for (const { format, marketplace } of targets) write(out, format.marketplaceFile, marketplace);

  const installCommands = Object.fromEntries(
    targets.map(({ vendor, format, marketplace }) => [
      vendor,
      format.installCommand({ folder: out, name: marketplace.name }, summary.id),
    ]),
  );
  await print(flags, { id: summary.id, version: summary.version, marketplace: out, plugin, installCommands }, () =>
    [
      `Packed ${summary.name} ${summary.version} into ${plugin}. To install it:\n`,
      ...Object.values(installCommands),
    ].join("\n  "),
  );
}
