import { quote } from "shlex";
import type { PluginFormat } from "../plugin-format.ts";

export const claudePlugin: PluginFormat = {
  files: ({ id, version, description, serverFile }) => ({
    ".claude-plugin/plugin.json": {
      name: id,
      version,
      description,
      mcpServers: { [id]: { command: "node", args: [`\${CLAUDE_PLUGIN_ROOT}/${serverFile}`] } },
    },
  }),
  marketplaceFile: ".claude-plugin/marketplace.json",
  marketplaceFields: ({ name }) => ({ owner: { name } }),
  entryFields: ({ description }, folder) => ({ source: folder, description }),
  installCommand: ({ folder, name }, pluginId) =>
    `claude plugin marketplace add ${quote(folder)} && claude plugin install ${quote(`${pluginId}@${name}`)}`,
};
