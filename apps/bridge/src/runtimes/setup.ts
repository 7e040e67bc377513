import { join } from "node:path";
import { loadConfig, OpalError } from "@opal/core";
import { findProgram, resolveProvider, runtimeFolder } from "@opal/vendors";
import { findRuntime, objectionTo } from "./catalog.ts";
import { installFromNpm, installFromPypi } from "./packages.ts";
import { probe } from "./probing.ts";
import type { RuntimeReport, RuntimeRequest, Site } from "./request.ts";
import { replaceBuild, whileLocked } from "./shelf.ts";

/** Both become part of a package's specification, where other characters could name a URL or a folder. */
function checkNames({ version, package: name }: RuntimeRequest): void {
  if (version !== undefined && !/^[a-z\d][\w.+-]{0,63}$/i.test(version))
    throw new OpalError("invalid_input", `${JSON.stringify(version)} is no version.`, { hint: "Give one like 1.2.3." });
  if (name !== undefined && !/^(@\w[\w.-]*\/)?\w[\w.-]*$/.test(name))
    throw new OpalError("invalid_input", `${JSON.stringify(name)} is no package's name.`);
}

/**
 * Finds a runtime, or installs it if asked to. One that is missing is reported; a failed installation throws.
 * Whether the caller may name a program, a package or an address is for the caller of this to check.
 */
export async function setupRuntime(name: string, request: RuntimeRequest, site: Site): Promise<RuntimeReport> {
  const { programs, source } = findRuntime(name);
  checkNames(request);
  const { home, env } = site;
  const { force, dir = runtimeFolder(home, name), version = source.version } = request;
  const config = loadConfig(home);
  const settings = config.runtimes;
  const offline = request.offline || settings.offline;
  const messages: string[] = [];
  const onStep = (message: string) => {
    messages.push(message);
    site.onStep?.(message);
  };
  const programIn = (build: string) => join(build, "bin", programs[0]);
  const current = join(dir, "current");
  // With arguments, the first word may be a launcher such as `node`, whose version says nothing.
  const [configured, ...args] = resolveProvider(name, config, env).configured.command ?? [];
  // In the order in which a start looks for them.
  const preferred = [request.path, name === "python" ? env.PYTHON : args.length ? undefined : configured];
  const look = (candidates: (string | undefined)[]) =>
    probe(
      candidates.filter((each) => each !== undefined),
      env,
      (found) => objectionTo(name, found, request.version),
    );
  const before = await look([...preferred, programIn(current), ...programs]);
  if (request.path && !findProgram(request.path, env))
    before.attempts.unshift({ path: request.path, error: "is no program" });
  const wanted = force || (request.install && !before.found);
  if (wanted && offline) {
    throw new OpalError("install_failed", `${name} would have to be downloaded, and downloads are turned off.`, {
      hint: "Install it by other means, or go without --offline and `offline` under [runtimes] in config.toml.",
    });
  }
  const python =
    source.registry === "pypi"
      ? await setupRuntime("python", { ...request.python, install: wanted }, { ...site, onStep })
      : undefined;
  const report = { runtime: name, dir: current, installed: false, before, messages, ...(python && { python }) };
  if (!wanted) return { ...report, ...before };

  async function fill(build: string): Promise<void> {
    const { package: packageName = source.package, archive } = request;
    onStep(`Installing ${packageName} ${version}`);
    if (python?.path) {
      await installFromPypi(build, version === "latest" ? packageName : `${packageName}==${version}`, python.path, env);
    } else if (source.registry === "npm") {
      await installFromNpm(build, packageName, version, request.npmPath, env);
    } else {
      const choice = { ...archive, mirror: archive?.mirror ?? settings.python_mirror };
      await (await import("./python.ts")).installPython(build, version, choice, { ...site, onStep });
    }
    const { found, attempts } = await probe([programIn(build)], env);
    if (found) return;
    const cause = attempts[0]?.error ?? `it has no program ${programs[0]}`;
    throw new OpalError("install_failed", `${packageName} ${version} does not run here: ${cause}`, {
      hint: "Nothing was changed. Try another version.",
    });
  }

  const onWait = () => onStep(`Waiting for another installation of ${name}`);
  return whileLocked(dir, onWait, async () => {
    const meanwhile = force ? undefined : await look([programIn(current)]);
    if (meanwhile?.found) return { ...report, ...meanwhile };
    await replaceBuild(dir, fill);
    if (configured && configured !== programs[0])
      onStep(`Agents still run the command under [providers.${name}] in config.toml`);
    return { ...report, ...(await probe([programIn(current)], env)), installed: true };
  });
}
