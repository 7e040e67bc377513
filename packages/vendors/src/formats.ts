// The entry `@opal/vendors/formats`. It loads every session format, so the short commands do not import it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Env, opalHome } from "@opal/core";
import { loadFormatModules, type SessionFormat } from "@opal/session";
import { claudeFormat } from "./claude/session/format.ts";
import { codexFormat } from "./codex/session/format.ts";
import { geminiFormat } from "./gemini/session/format.ts";
import { hermesFormat } from "./hermes/session/format.ts";

export const builtInFormats: readonly SessionFormat[] = [claudeFormat, codexFormat, geminiFormat, hermesFormat];

/** The built-in formats, then those that `config.toml` names. */
export async function loadFormats(env: Env): Promise<SessionFormat[]> {
  // Not core's `configPath`, which comes with zod and the TOML parser: a hook runs this after every turn.
  if (!existsSync(join(opalHome(env), "config.toml"))) return [...builtInFormats];
  return (await loadFormatModules()).withConfiguredFormats(builtInFormats, env);
}
