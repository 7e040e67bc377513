import { clip } from "@opal/core";
import { quote } from "shlex";
import type { PackedApp, PluginFormat } from "../plugin-format.ts";

const CATEGORY = "Productivity";

const manifest = ({ id, name, description, version, writes }: PackedApp) => ({
  name: id,
  version,
  description,
  skills: "./skills/",
  mcpServers: "./.codex-plugin/mcp.json",
  interface: {
    displayName: name,
    shortDescription: clip(description, 120),
    longDescription: description,
    category: CATEGORY,
    capabilities: ["Interactive", "Read", ...(writes ? ["Write"] : [])],
    defaultPrompt: [clip(`Open ${name}`, 120)],
  },
});

/** Codex expands no variables in this entry, and passes on to the server only those that `env_vars` names. */
const serverEntry = ({ serverFile, variables }: PackedApp) => ({
  command: "node",
  args: [`./${serverFile}`],
  cwd: ".",
  ...(variables.length > 0 && { env_vars: variables }),
});

/** The YAML that tells Codex how to present a skill. A JSON string is also a valid YAML string. */
const skillInterface = ({ name, title, description }: PackedApp["skills"][number]) => `interface:
  display_name: ${JSON.stringify(title)}
  short_description: ${JSON.stringify(description)}
  default_prompt: ${JSON.stringify(`Use $${name}.`)}
`;

export const codexPlugin: PluginFormat = {
  files: (app) => ({
    ".codex-plugin/plugin.json": manifest(app),
    ".codex-plugin/mcp.json": { mcpServers: { [app.id]: serverEntry(app) } },
    ...Object.fromEntries(
      app.skills.map((skill) => [`skills/${skill.name}/agents/openai.yaml`, skillInterface(skill)]),
    ),
  }),
  marketplaceFile: ".agents/plugins/marketplace.json",
  marketplaceFields: ({ name }) => ({ interface: { displayName: name } }),
  entryFields: (_, folder) => ({
    source: { source: "local", path: folder },
    policy: { installation: "AVAILABLE", authentication: "ON_INSTALL" },
    category: CATEGORY,
  }),
  installCommand: ({ folder, name }, pluginId) =>
    `codex plugin marketplace add ${quote(folder)} && codex plugin add ${quote(`${pluginId}@${name}`)}`,
};
