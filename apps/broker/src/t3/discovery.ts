import { readFileSync } from "node:fs";
import { OpalError, systemCode } from "@opal/core";
import { isRunning, processRef } from "@opal/platform";
import { request } from "./http.ts";
import type { Server } from "./installation.ts";
import { runtimeFile } from "./paths.ts";
import { decode, descriptor, fromJson, PROTOCOL, runtimeRecord, UPDATE_HINT } from "./protocol.ts";

const LOOPBACK = /^http:\/\/(127(\.\d+){3}|localhost|\[::1\])(:\d+)?$/;

function announced(home: string): Server | undefined {
  let text: string;
  try {
    text = readFileSync(runtimeFile(home), "utf8");
  } catch (error) {
    if (systemCode(error) === "ENOENT") return undefined;
    throw new OpalError("invalid_input", `T3 Code's record cannot be read: ${OpalError.from(error).message}`, {
      hint: "Name T3's data folder with `opal t3 install --home FOLDER`.",
    });
  }
  const { pid, origin, startedAt } = decode(runtimeRecord, fromJson(text), runtimeFile(home));
  // A killed server leaves its record behind, and its port may be another program's by now.
  const process = processRef(pid);
  return process && { ...process, origin: new URL(origin).origin, upSince: startedAt };
}

/** The servers that run on this data, the latest last. `known` are those that were seen earlier. */
export function runningServers(home: string, known: Server[]): Server[] {
  const latest = announced(home);
  const earlier = known.filter((server) => server.pid !== latest?.pid && isRunning(server));
  return latest ? [...earlier, latest] : earlier;
}

/** Identifies the latest server, and throws if Opal should not send it a token. */
export async function identify(home: string, servers: Server[], signal?: AbortSignal) {
  const server = servers.at(-1);
  if (!server) {
    throw new OpalError("unavailable", `T3 Code is not running on the data in ${home}.`, {
      hint: "Start it. If its data is elsewhere, name that with `opal t3 install --home FOLDER`.",
    });
  }
  if (!LOOPBACK.test(server.origin)) {
    throw new OpalError("forbidden", `T3 Code listens at ${server.origin}, which is not plain HTTP on loopback.`, {
      hint: "Opal sends its token nowhere else. Start T3 Code without --host.",
    });
  }
  const reply = await request(server.origin, "/.well-known/t3/environment", { signal });
  const {
    environmentId,
    serverVersion,
    orchestrationProtocolVersion: spoken,
  } = decode(descriptor, reply, "descriptor");
  if (spoken !== PROTOCOL) {
    const message = `T3 Code ${serverVersion} speaks orchestration protocol ${spoken}, and Opal knows only ${PROTOCOL}.`;
    throw new OpalError("version_mismatch", message, { hint: UPDATE_HINT });
  }
  return { ...server, environmentId, version: serverVersion };
}
