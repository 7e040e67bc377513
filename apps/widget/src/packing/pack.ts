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

/** Marks a folder as one that `pack` may replace. */
const MARK = ".opal-widget.json";

/** Asks the app itself, so that one that does not run is never packed. */
async function describe(app: Source): Promise<{ about: AppSummary; html: string }> {
  const client = await connectApp(app, app.folder);
  try {
    const { html, resource } = await readWidget(client);
    const { actions } = (await client.callTool({ name: "list_app_actions" })).structuredContent as AppSummary;
    // Codex takes no dot in the name of a marketplace or of a server.
    const id = resource.name.replaceAll(".", "-");
    const { title: name = id, description = "" } = resource;
    return { html, about: { id, name, description, actions, version: client.getServerVersion()?.version as string } };
  } finally {
    await client.close();
  }
}

export async function pack(
  folder: string | undefined,
  flags: SourceFlags & JsonFlag & { out?: string; env?: string[] },
) {
  const app = findApp(folder, flags);
  if (flags.env?.some((name) => !/^[a-z_]\w*$/i.test(name))) {
    throw new OpalError("invalid_input", "--env takes one variable's name, and no value: a plugin is for sharing.");
  }
  const out = resolve(flags.out ?? join(app.example ? "." : app.folder, "dist"));
  const { about, html } = await describe(app);
  const plugin = join(out, "plugins", about.id);
  if (existsSync(plugin) && !existsSync(join(plugin, MARK))) {
    throw new OpalError("conflict", `${plugin} exists, and pack did not make it.`, { hint: "Give another --out." });
  }
  const skills = skillsOf(about);
  const packed: PackedApp = {
    ...about,
    writes: about.actions.some(({ readOnly }) => !readOnly),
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
    write(draft, MARK, { opal: VERSION });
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
      format.installCommand({ folder: out, name: marketplace.name }, about.id),
    ]),
  );
  await print(flags, { id: about.id, version: about.version, marketplace: out, plugin, installCommands }, () =>
    [`Packed ${about.name} ${about.version} into ${plugin}. To install it:\n`, ...Object.values(installCommands)].join(
      "\n  ",
    ),
  );
}
