import { randomBytes } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { loadConfig, OpalError } from "@opal/core";
import { resolveProvider } from "@opal/vendors";
import type { Resident } from "../agents/resident.ts";
import { locateHome } from "../homes/places.ts";
import type { Call, Provider } from "./call.ts";
import { findHandle, type HandleSettings, inOrder, isWorking, nameFor, settingsOf, touch } from "./handles.ts";
import type { Result } from "./replies.ts";
import { cdpEndpointOf, checkedSettings, homeChoice, modelOf, pathOf, permissionsOf, workspaceOf } from "./settings.ts";
import { setUpForStart } from "./setup.ts";
import { stateOf } from "./state.ts";
import { otherThread } from "./threads.ts";

const MAX_HANDLE_LENGTH = 1024;

const CREDENTIALS = new Map([
  ["user-home", "user-home"],
  ["vibe-home", "agent-home"],
  ["auto", "auto"],
]);

function envOf({ parameters }: Call): object {
  try {
    const given = JSON.parse(parameters.text("env") ?? "{}");
    if (given.constructor === Object) {
      const text = (value: unknown) => (typeof value === "object" ? value : String(value));
      return Object.fromEntries(Object.entries(given).map(([name, value]) => [name, text(value)]));
    }
  } catch {
    // Drop the parser's message, because it could quote a secret.
  }
  throw new OpalError("invalid_input", 'env: must be a JSON object, such as {"MISTRAL_API_KEY":"…"}');
}

function wantedSettings(call: Call, provider: Provider) {
  const { parameters } = call;
  const policy = CREDENTIALS.get(parameters.text("credentialsPolicy")?.toLowerCase() ?? "") ?? "explicit";
  return checkedSettings(call, {
    ...homeChoice(call, provider),
    ...modelOf(call, provider),
    ...permissionsOf(call, provider),
    cwd: pathOf(call, "cwd") ?? workspaceOf(call),
    env: envOf(call),
    // Convertigo's bridge gives every Codex home the account's login.
    credentials: provider === "codex" ? "auto" : policy,
    resume: provider === "codex" ? parameters.text("codexThreadId") : undefined,
    idleSeconds: parameters.number("ttlSeconds", 3600, 30, 86_400),
  });
}

/**
 * Restarts a stopped handle on its conversation. If the provider, folder or home differs, it closes the old agent
 * instead.
 */
async function revive(call: Call, resident: Resident, settings: HandleSettings): Promise<Resident | undefined> {
  const earlier = settingsOf(resident);
  const place = (each: HandleSettings) => [each.provider, each.cwd, locateHome(call, each, "").path].join("\0");
  if (place(earlier) !== place(settings)) return void (await call.roster.close(resident));
  const sequence = { ...earlier.sequence, ...settings.sequence };
  const revived: HandleSettings = { ...settings, sequence, resume: earlier.resume };
  await resident.restart(revived, otherThread(call, resident));
  return resident;
}

/** Rejects if the start takes too long. A start cannot be cancelled, so an agent that starts late is closed. */
function withStartTimeout({ roster }: Call, starting: Promise<Resident>, timeoutMs: number): Promise<Resident> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new OpalError("timeout", `The agent did not start within ${timeoutMs} ms.`));
      starting.then((late) => roster.close(late)).catch(console.error);
    }, timeoutMs);
    starting.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

async function open(call: Call, provider: Provider, handle: string): Promise<[Resident, Result]> {
  const { home, env, parameters, session } = call;
  const existing = findHandle(call, handle);
  if (existing && (existing.describe().pid || isWorking(existing))) {
    const settings = settingsOf(existing);
    if (settings.provider !== provider)
      throw new OpalError("name_taken", `${handle} is a handle of ${settings.provider}.`, { hint: "Choose another." });
    const cdpEndpoint = cdpEndpointOf(call, provider);
    if (cdpEndpoint) await existing.bindBrowser(cdpEndpoint);
    return [existing, { status: "already_running" }];
  }
  // Reuse the handle's conversation id, because its thread is in that home and a client without cookies may not know
  // the id.
  if (existing) session.conversationId ??= settingsOf(existing).home?.conversationId;
  const wanted = wantedSettings(call, provider);
  const { setup, program } = await setUpForStart(call, provider);
  const command = resolveProvider(provider, loadConfig(home), env, program).command();
  const settings = { ...wanted, program, sequence: { handle, command } };
  mkdirSync(join(home, "workspace"), { recursive: true, mode: 0o700 });
  const resident =
    (existing && (await revive(call, existing, settings))) ??
    (await withStartTimeout(
      call,
      call.roster.start(nameFor(handle), settings),
      parameters.number("requestTimeoutMs", 60_000, 1000, 600_000),
    ));
  return [resident, { status: "started", setup }];
}

export function start(call: Call, provider: Provider): Promise<Result> {
  const handle = call.parameters.text("handle") ?? `${provider}-${call.now()}-${randomBytes(4).toString("hex")}`;
  if (handle.length > MAX_HANDLE_LENGTH)
    throw new OpalError("too_large", `handle: is over the limit of ${MAX_HANDLE_LENGTH} characters`);
  return inOrder(call, handle, async () => {
    const [resident, result] = await open(call, provider, handle);
    call.session.handle = handle;
    touch(call, resident);
    const state = stateOf(call, resident);
    const { sessionId, codexThreadId, nextCursor: cursor } = state;
    const thread = provider === "codex" && { codexThreadId, codexRuntimeMode: "app-server" };
    return { ...result, handle, sessionId, cursor, state, ...thread };
  });
}
