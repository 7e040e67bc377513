/** An MCP App that `opal widget pack` is making into a plugin. */
export interface PackedApp {
  id: string;
  name: string;
  description: string;
  version: string;
  /** Whether any of the app's actions changes its state. */
  writes: boolean;
  /** The script that Node runs as the MCP server, relative to the plugin's folder. */
  serverFile: string;
  /** The names of the environment variables that the server needs. */
  variables: string[];
  /** The skills in the plugin's `skills/NAME` folders. Each text is a single line. */
  skills: { name: string; title: string; description: string }[];
}

/** How a vendor's program finds and installs a plugin. A marketplace is a folder with a list of plugins. */
export interface PluginFormat {
  /** The files that the program reads, by their path in the plugin's folder. An object is written as JSON. */
  files(app: PackedApp): Record<string, string | object>;
  /** The path of the list of plugins, relative to the marketplace's folder. */
  marketplaceFile: string;
  /** The fields of a new list, besides `name` and `plugins`. */
  marketplaceFields(app: PackedApp): object;
  /** The fields of the plugin's entry in the list, besides `name`. `folder` is relative to the marketplace's. */
  entryFields(app: PackedApp, folder: string): object;
  /** The shell command that adds the marketplace and installs the plugin from it. */
  installCommand(marketplace: { folder: string; name: string }, pluginId: string): string;
}
