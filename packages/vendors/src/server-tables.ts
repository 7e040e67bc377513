import { isDeepStrictEqual } from "node:util";
import type { Value } from "@opal/agent-client/for-vendors";
import type { ServerAddress, VendorHome } from "./vendor.ts";

/** For a vendor that keeps its MCP servers by name in one table. */
export function serversByName(
  table: string,
  entryOf: (address: ServerAddress) => Record<string, Value> = (address) => address,
): VendorHome["setServer"] {
  return (config, name, address) => {
    const entry = address && entryOf(address);
    const present = config.get([table, name]);
    if (entry && isDeepStrictEqual({ ...(present as object) }, entry)) return;
    config.remove([table, name]);
    for (const [key, value] of Object.entries(entry ?? {})) config.set([table, name, key], value);
  };
}
