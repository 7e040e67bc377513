import { setTimeout as sleep } from "node:timers/promises";
import { loadConfig, OpalError } from "@opal/core";
import { findSession, Report, translateSession } from "@opal/session";
import { resolveProvider } from "@opal/vendors";
import { loadFormats } from "@opal/vendors/formats";
import type { Bridge } from "../context.ts";

/** An agent writes its session a moment after things happen in it. */
const LAG_MS = 1500;

async function settingFor({ env, home }: Bridge, provider: string) {
  const formats = await loadFormats(env);
  const to = resolveProvider(provider, loadConfig(home), env).formatName;
  if (formats.some(({ agent, writer }) => agent === to && writer)) return { env, formats, to };
  throw new OpalError("unsupported", `Opal cannot write sessions for ${provider}.`, {
    hint: `It can for: ${formats.flatMap(({ agent, writer }) => (writer ? agent : [])).join(", ")}.`,
  });
}

/** Brings the provider's twin of a session up to date, and returns its id. Nothing if the session holds no conversation yet. */
export async function carryHistory(
  bridge: Bridge,
  { sessionId }: { provider: string; sessionId: string },
  provider: string,
  mayBeEmpty: boolean,
): Promise<string | undefined> {
  const request = { ...(await settingFor(bridge, provider)), source: sessionId, sameAgent: true };
  return translateSession(request).then(
    (twin) => twin.sessionId,
    (error) =>
      mayBeEmpty && ["not_found", "invalid_session"].includes(OpalError.from(error).code)
        ? undefined
        : Promise.reject(error),
  );
}

/** A session of the provider's with a copy of that history, up to the call in which `mission` was delegated. */
export async function copyHistory(
  bridge: Bridge,
  source: string,
  provider: string,
  cwd: string,
  mission: string,
): Promise<string> {
  const setting = await settingFor(bridge, provider);
  const sign = /[\p{L}\p{N} ]{1,40}/u.exec(mission)?.[0] ?? "";
  function hasTheCall(): boolean {
    const { format, path } = findSession(source, setting.env, setting.formats);
    for (const entry of format.read(path, new Report(), setting.env).entries(new Report())) {
      if (entry.type === "call" && JSON.stringify(entry.tool).includes(sign)) return true;
    }
    return false;
  }
  // A snapshot's file is whole already.
  for (const deadline = Date.now() + LAG_MS; !source.startsWith("/") && Date.now() < deadline; await sleep(150)) {
    if (
      await Promise.resolve()
        .then(hasTheCall)
        .catch(() => false)
    )
      break;
  }
  return (await translateSession({ ...setting, source, cwd, copy: true })).sessionId;
}
