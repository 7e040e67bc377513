import { callBroker } from "@opal/client";
import { loadConfig, opalHome } from "@opal/core";
import { vendors } from "@opal/vendors";

/** Lists the values that the shell offers for `<agent>` and `<provider>`. Completion never starts a daemon. */
export async function valuesOf(placeholder: string): Promise<string[]> {
  if (/^providers?$/.test(placeholder))
    return [...new Set([...vendors.keys(), ...Object.keys(loadConfig(opalHome(process.env)).providers)])];
  if (placeholder !== "agent") return [];
  const { agents } = await callBroker("who", { global: true }, { start: false }).catch(() => ({ agents: [] }));
  return agents.map(({ name }) => name);
}
