import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { type Env, OpalError } from "@opal/core";
import { findProgram } from "@opal/vendors";
import { execa } from "execa";
import { toolEnvironment } from "./probing.ts";

const TIMEOUT_MS = 20 * 60_000;

async function run(what: string, [program = "", ...args]: string[], cwd: string, env: Env): Promise<void> {
  const { failed, all, shortMessage } = await execa(program, args, {
    cwd,
    env: toolEnvironment(env),
    extendEnv: false,
    stdin: "ignore",
    all: true,
    timeout: TIMEOUT_MS,
    reject: false,
  });
  if (!failed) return;
  // Remove logins from the output, because the address of a registry or a proxy may contain a password.
  const words = stripVTControlCharacters(all || `${shortMessage}`).replace(/(?<=:\/\/)[^\s/]+@/g, "");
  throw new OpalError("install_failed", `${what} failed: ${words.trim().slice(-1500)}`, {
    hint: "Nothing was changed. Check the version, and the registry and proxy that this tool is set to use.",
  });
}

/**
 * Installs into `build`, with the programs in its `bin`. The registry and the proxy are those of npm's own settings.
 */
export async function installFromNpm(
  build: string,
  name: string,
  version: string,
  npmPath: string | undefined,
  env: Env,
) {
  const npm = findProgram(npmPath ?? "npm", env);
  if (!npm) {
    throw new OpalError("provider_missing", `${npmPath ?? "npm"} was not found.`, {
      hint: "Install npm, which comes with Node.js.",
    });
  }
  // npm 12 runs only the install scripts that are allowed here, and Claude Code's puts its program in place.
  writeFileSync(join(build, "package.json"), JSON.stringify({ private: true, allowScripts: { [name]: true } }));
  const spec = `${name}@${version}`;
  const flags = ["--global=false", "--save-exact", "--no-audit", "--no-fund", "--no-update-notifier"];
  await run(`npm install ${spec}`, [npm, "install", `--prefix=${build}`, ...flags, "--", spec], build, {
    ...env,
    PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD: "1",
  });
  symlinkSync("node_modules/.bin", join(build, "bin"));
}

/** Makes `build` a venv, and installs into it. The index and the proxy are those of pip's own settings. */
export async function installFromPypi(build: string, spec: string, python: string, env: Env): Promise<void> {
  await run(`${python} -m venv`, [python, "-m", "venv", build], build, env);
  const pip = [join(build, "bin/python"), "-m", "pip", "install", "--no-input", "--disable-pip-version-check"];
  await run(`pip install ${spec}`, [...pip, "--", spec], build, env);
}
