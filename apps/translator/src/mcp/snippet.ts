import { programCommand } from "@opal/core";
import { vendors } from "@opal/vendors";
import { builtInFormats } from "@opal/vendors/formats";

/** The variables that say where sessions are. A desktop app does not have those of the user's shell. */
const HOMES = [
  "OPAL_HOME",
  ...builtInFormats.flatMap(({ agent }) => vendors.get(agent)?.home.variable ?? []),
  "HERMES_HOME",
];

export function printSnippet(): void {
  const [command, script] = programCommand("opal-translator");
  const homes = Object.entries(process.env).filter(([name, value]) => value && HOMES.includes(name));
  const server = { command, args: [script, "mcp"], ...(homes.length && { env: Object.fromEntries(homes) }) };
  console.log(JSON.stringify({ mcpServers: { "opal-translator": server } }, null, 2));
}
