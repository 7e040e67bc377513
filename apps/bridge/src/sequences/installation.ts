import { join } from "node:path";
import { checkSettings, requireConsent } from "../http/consent.ts";
import { findRuntime } from "../runtimes/catalog.ts";
import type { RuntimeRequest } from "../runtimes/request.ts";
import type { Call } from "./call.ts";
import { pathOf } from "./settings.ts";

function program(call: Call, parameter: string): string | undefined {
  const text = call.parameters.text(parameter);
  if (text) requireConsent(call, "allow_commands", `${parameter} decides which program is run.`);
  return text?.includes("/") ? pathOf(call, parameter) : text;
}

/** Reads a folder parameter. Opal runs programs from the folder, so it needs the same consent as naming a program. */
function folder(call: Call, parameter: string): string | undefined {
  if (!program(call, parameter)) return undefined;
  const path = pathOf(call, parameter);
  checkSettings(call, { cwd: path });
  return path;
}

function packageName(call: Call, parameter: string, runtime: string): string | undefined {
  const name = call.parameters.text(parameter);
  if (name && name !== findRuntime(runtime).source.package) program(call, parameter);
  return name;
}

function address(call: Call, ...parameters: string[]): string | undefined {
  const given = parameters.find((parameter) => call.parameters.text(parameter));
  if (given) requireConsent(call, "allow_download_urls", `${given} names an address to download from.`);
  return call.parameters.text(...parameters);
}

function npmPath(call: Call): string | undefined {
  const nodeDir = folder(call, "nodeDir");
  return program(call, "npmPath") ?? (nodeDir && join(nodeDir, "bin/npm"));
}

/**
 * These functions read each runtime's request from the parameters. They throw if config.toml does not allow the
 * request.
 */
export const requests = {
  python(call: Call): RuntimeRequest {
    const { parameters } = call;
    return {
      install: parameters.flag("install"),
      force: parameters.flag("forcePythonInstall"),
      offline: parameters.flag("allowPythonDownload") === false,
      path: program(call, "pythonPath"),
      dir: folder(call, "pythonInstallDir"),
      version: parameters.text("pythonVersion"),
      archive: {
        buildTag: parameters.text("pythonBuildTag"),
        platform: parameters.text("pythonPlatform"),
        flavor: parameters.text("pythonArchiveFlavor"),
        url: address(call, "pythonArchiveUrl"),
        mirror: address(call, "pythonAssetUrlPrefix", "pythonMirrorBaseUrl"),
        sha256: parameters.text("pythonArchiveSha256"),
      },
    };
  },

  vibe: (call: Call): RuntimeRequest => ({
    install: call.parameters.flag("install"),
    force: call.parameters.flag("forceVibeInstall"),
    dir: folder(call, "installDir"),
    python: requests.python(call),
  }),

  codex: (call: Call): RuntimeRequest => ({
    install: call.parameters.flag("install"),
    force: call.parameters.flag("forceCodexInstall"),
    path: program(call, "codexPath"),
    dir: folder(call, "installDir"),
    package: packageName(call, "codexPackage", "codex"),
    version: call.parameters.text("codexVersion"),
    npmPath: npmPath(call),
  }),

  playwright(call: Call): RuntimeRequest {
    const { parameters } = call;
    const skipped = parameters.flag("skipPlaywrightInstall");
    return {
      install: !skipped && parameters.flag("install"),
      force: !skipped && parameters.flag("forcePlaywrightInstall"),
      package: packageName(call, "playwrightMcpPackage", "playwright"),
      version: parameters.text("playwrightMcpVersion"),
      npmPath: npmPath(call),
    };
  },
};
