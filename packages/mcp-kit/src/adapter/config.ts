import { dirname, isAbsolute, normalize, resolve } from "node:path";
import { z } from "zod";
import { readJsonFile } from "../json-file.ts";

function configSchema() {
  const text = z.string().min(1);
  const objectSchema = z.looseObject({ type: z.literal("object") });
  const pathInProject = text.refine(
    (path) => !isAbsolute(path) && !/^\.\.(\/|$)/.test(normalize(path)),
    "must stay in the project",
  );
  return z.looseObject({
    schemaVersion: z.literal(1),
    appId: text,
    displayName: text,
    description: text,
    version: text.optional(),
    adapter: text,
    widget: z.looseObject({
      resourceUri: z.string().startsWith("ui://"),
      title: text,
      defaultDisplayMode: z.enum(["inline", "fullscreen"]),
    }),
    storage: z.looseObject({ directory: pathInProject, stateFile: pathInProject, eventsFile: pathInProject }),
    stateSchema: objectSchema.optional(),
    actions: z.array(
      z.looseObject({
        name: text,
        title: text,
        description: text,
        readOnly: z.boolean(),
        destructive: z.boolean(),
        idempotent: z.boolean(),
        requiresConfirmation: z.boolean().optional(),
        inputSchema: objectSchema,
        outputSchema: objectSchema.optional(),
      }),
    ),
  });
}

export type Config = z.output<ReturnType<typeof configSchema>>;

/** Reads an `agent-plugin.config.json`, and says where its plugin and its adapter are. */
export function readConfig(path: string): { config: Config; pluginRoot: string; adapterPath: string } {
  const config = readJsonFile(path, configSchema());
  const pluginRoot = resolve(dirname(path), "..");
  return { config, pluginRoot, adapterPath: resolve(pluginRoot, process.env.AGENT_PLUGIN_ADAPTER || config.adapter) };
}
