import { existsSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { type Config, expandHome, OpalError } from "@opal/core";
import { realPath } from "@opal/platform";
import type { Bridge } from "../context.ts";

/** Only variables named like credentials are allowed, because those that can load code are too many to list. */
const CREDENTIAL = /^[A-Z][A-Z0-9_]*_(KEY|TOKEN|SECRET|PASSWORD)$/;

/** The settings with which a caller could run programs or reach files, and which therefore need the user's consent. */
interface Settings {
  program?: string | undefined;
  cwd?: string | undefined;
  home?: { path?: string | undefined } | undefined;
  env?: Record<string, string> | undefined;
  mcpServers?: { name: string; command?: string | undefined }[] | undefined;
}

const refusal = (message: string, remedy: string) =>
  new OpalError("forbidden", message, { hint: `To allow it, ${remedy} under [bridge] in config.toml.` });

export function requireConsent(
  { limits }: Pick<Bridge, "limits">,
  setting: "allow_commands" | "allow_download_urls" | "allow_approval_bypass",
  what: string,
): void {
  if (!limits()[setting]) throw refusal(what, `set ${setting} = true`);
}

/** Resolves the links in a path that may not exist yet, starting from its nearest existing folder. */
function realPathOfNew(path: string): string {
  if (existsSync(path)) return realPath(path);
  const parent = dirname(path);
  return join(realPathOfNew(parent), path.slice(parent.length));
}

function checkFolder(field: string, path: string, allowed: string[]): void {
  // Refuse `..`, because after a link the system resolves it differently from a program that normalises the path first.
  if (path.split(sep).includes("..")) throw new OpalError("invalid_input", `${field}: must not contain ".."`);
  const real = join(realPathOfNew(resolve(path)), sep);
  if (allowed.some((folder) => real.startsWith(join(realPathOfNew(folder), sep)))) return;
  throw refusal(`${field}: ${path} is outside the allowed folders.`, "add it to allowed_folders");
}

function checkCommands({ allowed_variables }: Config["bridge"], settings: Settings): void {
  const { program, env = {}, mcpServers = [] } = settings;
  if (program !== undefined) throw refusal(`program: ${program} is a program to run.`, "set allow_commands = true");
  const server = mcpServers.find(({ command }) => command !== undefined);
  if (server) throw refusal(`mcpServers: ${server.name} names a program to run.`, "set allow_commands = true");
  const variable = Object.keys(env).find((name) => !CREDENTIAL.test(name) && !allowed_variables.includes(name));
  if (variable === undefined) return;
  throw refusal(
    `env: ${variable} is not named like a credential, and a variable can make a program run other code.`,
    "add it to allowed_variables, or set allow_commands = true",
  );
}

/** Throws unless config.toml lets an application start an agent with these settings. */
export function checkSettings({ limits, env }: Pick<Bridge, "limits" | "env">, settings: Settings): void {
  const consent = limits();
  if (!consent.allow_commands) checkCommands(consent, settings);
  const folders = consent.allowed_folders?.map((folder) => resolve(expandHome(folder, env)));
  if (!folders) return;
  if (settings.cwd !== undefined) checkFolder("cwd", settings.cwd, folders);
  if (settings.home?.path !== undefined) checkFolder("home.path", settings.home.path, folders);
}
