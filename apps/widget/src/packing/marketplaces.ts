import { existsSync } from "node:fs";
import { join } from "node:path";
import { readJsonFile } from "@opal/mcp-kit";
import { type PackedApp, type PluginFormat, vendors } from "@opal/vendors";
import { z } from "zod";

const marketplaceSchema = z.looseObject({ name: z.string(), plugins: z.array(z.looseObject({ name: z.string() })) });
type Marketplace = z.output<typeof marketplaceSchema>;

/** Loads the format of each vendor that installs plugins. `pack` prints them in the reverse of the registry's order. */
export async function loadPluginFormats(): Promise<{ vendor: string; format: PluginFormat }[]> {
  const formats = [];
  for (const [vendor, { plugin }] of vendors) if (plugin) formats.unshift({ vendor, format: await plugin() });
  return formats;
}

/** A vendor's list of the plugins in the folder `out`, with this app added. Fields that the list already has are kept. */
export function marketplaceWith(app: PackedApp, format: PluginFormat, out: string): Marketplace {
  const path = join(out, format.marketplaceFile);
  const marketplace: Marketplace = existsSync(path)
    ? readJsonFile(path, marketplaceSchema)
    : { name: `${app.id}-local`, ...format.marketplaceFields(app), plugins: [] };
  const { plugins } = marketplace;
  const entry = { name: app.id, ...format.entryFields(app, `./plugins/${app.id}`) };
  const index = plugins.findIndex(({ name }) => name === app.id);
  return {
    ...marketplace,
    plugins: index < 0 ? [...plugins, entry] : plugins.with(index, { ...entry, ...plugins[index] }),
  };
}
