import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { loadConfig, OpalError } from "@opal/core";
import { findProgram, resolveProvider } from "@opal/vendors";
import { type HomeChoice, locateHome } from "../homes/places.ts";
import { configureHome } from "../homes/servers.ts";
import { probe } from "../runtimes/probing.ts";
import type { Executable, RuntimeReport, RuntimeRequest } from "../runtimes/request.ts";
import { setupRuntime } from "../runtimes/setup.ts";
import type { Call, Provider } from "./call.ts";
import { requests } from "./installation.ts";
import { failure, type Result } from "./replies.ts";
import { homeChoice, workspaceOf } from "./settings.ts";
import { describeHome } from "./state.ts";

/** `homeChoice` gives every conversation its id, so no stand-in is needed. */
const NO_CONVERSATION = "";
const NO_SKILLS = { attempted: false, installed: [] };

const executable = ({ found, path = "", version = "", attempts }: Executable) => ({ found, path, version, attempts });

function outcome({ runtime, found, installed, dir, messages }: RuntimeReport): Result {
  const report = { installation: { attempted: installed, installed, dir }, messages };
  if (found) return { status: "ready", ...report };
  const hint = `Pass install=true, or run \`opal agent install ${runtime}\`.`;
  const cause = new OpalError("provider_missing", `${runtime} was not found.`, { hint });
  return { ...failure(cause, "setup", "missing"), ...report };
}

function places(call: Call, choice: HomeChoice, { dir }: RuntimeReport) {
  return {
    workspaceRoot: workspaceOf(call),
    installDir: dirname(dir),
    home: describeHome(choice, locateHome(call, choice, NO_CONVERSATION)),
    mcpEndpoint: call.parameters.text("mcpEndpoint") ?? "",
  };
}

/**
 * Sets up a provider's program. A command from config.toml counts as found even with an unknown version, as a start
 * runs it.
 */
async function setUpProgram(call: Call, provider: Provider, request: RuntimeRequest): Promise<RuntimeReport> {
  const [program, ...args] = resolveProvider(provider, loadConfig(call.home), call.env).configured.command ?? [];
  const path = program && args.length ? findProgram(program, call.env) : undefined;
  const report = await setupRuntime(provider, { ...request, install: !path && request.install }, call);
  return path && !report.found ? { ...report, found: true, path } : report;
}

export async function setUpPython(call: Call): Promise<Result> {
  const python = await setupRuntime("python", requests.python(call), call);
  return {
    ...outcome(python),
    workspaceRoot: workspaceOf(call),
    python: executable(python),
    pythonRuntime: { dir: python.dir, exists: existsSync(python.dir) },
    before: executable(python.before),
  };
}

export async function setUpVibe(call: Call): Promise<Result> {
  const choice = homeChoice(call, "vibe");
  const acp = await setUpProgram(call, "vibe", requests.vibe(call));
  const common = places(call, choice, acp);
  if (call.parameters.flag("configure")) await configureHome(call, choice, NO_CONVERSATION);
  const besideIt = acp.path ? [join(dirname(acp.path), "vibe")] : [];
  const [uv, vibe] = await Promise.all([probe(["uv"], call.env), probe([...besideIt, "vibe"], call.env)]);
  const path = join(common.home.path, "config.toml");
  const setup = {
    ...common,
    vibeHome: common.home.path,
    venvDir: acp.dir,
    python: acp.python && executable(acp.python),
    uv: executable(uv),
    vibe: executable(vibe),
    vibeAcp: executable(acp),
    config: { path, exists: existsSync(path) },
  };
  return { ...outcome(acp), setup, skills: NO_SKILLS };
}

export async function setUpCodex(call: Call) {
  const choice = homeChoice(call, "codex");
  // Check the consent to both requests before installing either runtime.
  const wanted = { codex: requests.codex(call), playwright: requests.playwright(call) };
  const [codex, playwright] = await Promise.all([
    setUpProgram(call, "codex", wanted.codex),
    setupRuntime("playwright", wanted.playwright, call),
  ]);
  const { configPath = "", servers, browserTools } = await configureHome(call, choice, NO_CONVERSATION);
  const common = places(call, choice, codex);
  const setup = {
    ...common,
    codexHome: common.home.path,
    codex: executable(codex),
    playwright: executable(playwright),
    mcp: { servers: servers.map(({ name }) => name), playwrightEnabled: browserTools },
  };
  const messages = [...codex.messages, ...playwright.messages];
  return { ...outcome(codex), messages, setup, skills: NO_SKILLS, bootstrap: { configPath } };
}

/**
 * Runs the setup that precedes a start. The result has `program` only if Opal would not find that program by itself.
 */
export async function setUpForStart(call: Call, provider: Provider) {
  const request = requests[provider](call);
  const codex = provider === "codex" ? await setUpCodex(call) : undefined;
  const { found, path } = codex?.setup.codex ?? (await setUpProgram(call, provider, request));
  if (provider === "vibe" && call.parameters.flag("autoConfigure"))
    await configureHome(call, homeChoice(call, provider), NO_CONVERSATION);
  const named = found && (path === request.path || (request.dir && path?.startsWith(request.dir)));
  return { setup: codex?.setup, program: named ? path : undefined };
}
