import { setTimeout as sleep } from "node:timers/promises";
import { type Env, loadConfig, OpalError } from "@opal/core";
import { findSession, Report, storeOf, translateSession } from "@opal/session";
import { resolveProvider } from "@opal/vendors";
import { loadFormats } from "@opal/vendors/formats";
import type { Bridge } from "../context.ts";

/** An agent writes its session a moment after things happen in it. */
const LAG_MS = 1500;
const POLL_MS = 150;

/** The environment in which a provider's program runs, and so the home in which it keeps its sessions. */
function envOf({ env, home }: Bridge, provider: string): Env {
  return { ...resolveProvider(provider, loadConfig(home), env).env, OPAL_HOME: home };
}

/** The part of a translation request that puts the twin where `provider` will look for it. */
async function settingFor(bridge: Bridge, provider: string) {
  const formats = await loadFormats(bridge.env);
  const to = resolveProvider(provider, loadConfig(bridge.home), bridge.env).formatName;
  const writable = formats.filter((format) => storeOf(format).appender).map(({ agent }) => agent);
  if (writable.includes(to)) return { env: envOf(bridge, provider), formats, to };
  throw new OpalError("unsupported", `Opal cannot write sessions for ${provider}.`, {
    hint: `It can write them for: ${writable.join(", ")}.`,
  });
}

/**
 * Brings the provider's twin of a session up to date, and returns the twin's id.
 * With `mayBeEmpty`, returns undefined if the session holds no conversation yet.
 */
export async function carryHistory(
  bridge: Bridge,
  source: { provider: string; sessionId: string },
  provider: string,
  mayBeEmpty: boolean,
): Promise<string | undefined> {
  const setting = await settingFor(bridge, provider);
  const otherEnvs = [envOf(bridge, source.provider), bridge.env];
  try {
    return (await translateSession({ ...setting, otherEnvs, source: source.sessionId, sameAgent: true })).sessionId;
  } catch (error) {
    if (mayBeEmpty && ["not_found", "invalid_session"].includes(OpalError.from(error).code)) return undefined;
    throw error;
  }
}

/** Makes a session for the provider with a copy of the source's history, up to the call that delegated `mission`. */
export async function copyHistory(
  bridge: Bridge,
  source: string,
  provider: string,
  cwd: string,
  mission: string,
): Promise<string> {
  const setting = await settingFor(bridge, provider);
  // A task names only its owner's session, which may lie in the home of any provider.
  const otherEnvs = [bridge.env, ...Object.keys(loadConfig(bridge.home).providers).map((name) => envOf(bridge, name))];
  const missionStart = /[\p{L}\p{N} ]{1,40}/u.exec(mission)?.[0] ?? "";
  function hasDelegatingCall(): boolean {
    try {
      const { format, path, env } = findSession(source, setting.env, setting.formats, otherEnvs);
      for (const entry of format.read(path, new Report(), env).entries(new Report())) {
        if (entry.type === "call" && JSON.stringify(entry.tool).includes(missionStart)) return true;
      }
    } catch {
      // The agent may not have written the session yet. A lasting failure is reported by the translation.
    }
    return false;
  }
  // A source that is a path is a snapshot, which is complete already.
  const deadline = Date.now() + LAG_MS;
  while (!source.startsWith("/") && Date.now() < deadline && !hasDelegatingCall()) await sleep(POLL_MS);
  return (await translateSession({ ...setting, otherEnvs, source, cwd, copy: true })).sessionId;
}
