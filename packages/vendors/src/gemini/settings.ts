import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser/lib/esm/main.js";

/** The part of Gemini CLI's settings that the driver reads. */
interface Settings {
  policyPaths?: string[];
  adminPolicyPaths?: string[];
  tools?: { confirmationRequired?: string[] };
  security?: { auth?: { selectedType?: string } };
}

export const projectSettingsPath = (cwd: string): string => join(cwd, ".gemini", "settings.json");

export const readSettings = (path: string): Settings =>
  (existsSync(path) && parse(new TextDecoder().decode(readFileSync(path)))) || {};
