// The entry `@opal/vendors/formats`. It loads every session format, so the short commands do not import it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Env, opalHome } from "@opal/core";
import { loadFormatModules, type SessionFormat } from "@opal/session";
import * as listed from "./format-list.ts";
import { allVendors } from "./registry.ts";

/** The vendors' session formats, in the order of the registry. */
export const builtInFormats: readonly SessionFormat[] = [...allVendors.keys()].flatMap((name) =>
  Object.values(listed).filter(({ agent }) => agent === name),
);

/** The built-in formats, then those that `config.toml` names. */
export async function loadFormats(env: Env): Promise<SessionFormat[]> {
  // A hook runs this after every turn, so it avoids core's `configPath`, which would load zod and the TOML parser.
  if (!existsSync(join(opalHome(env), "config.toml"))) return [...builtInFormats];
  return (await loadFormatModules()).withConfiguredFormats(builtInFormats, env);
}
