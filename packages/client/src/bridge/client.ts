import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import {
  type Env,
  type ErrorBody,
  HUMAN,
  type InputOf,
  OpalError,
  type OpalEvent,
  type OutputOf,
  opalHome,
} from "@opal/core";
import { lineage } from "@opal/platform";
import { gatherEvidence } from "@opal/vendors";
import { openConnection } from "../broker/connection.ts";
import { type DaemonRecord, endDaemon, isOutdated, runningDaemon, startDaemon } from "../daemons/lifecycle.ts";
import { commandTokenFile, daemonFiles, tokenFile } from "../daemons/places.ts";
import { notAnswering, probeBridge, watchForSilence } from "../daemons/silence.ts";
import type { BridgeOperations } from "./operations.ts";
import { bridgeRoutes } from "./routes.ts";

const POLL_MS = 60_000;
const PATIENCE_MS = 5000;

/** A typed client of the bridge's HTTP API. */
export class BridgeClient {
  readonly url: string;
  readonly #token: string;

  constructor({ url, token }: { url: string; token: string }) {
    this.url = url;
    this.#token = token;
  }

  async call<Name extends keyof BridgeOperations>(
    name: Name,
    input: InputOf<BridgeOperations[Name]>,
    signal?: AbortSignal,
  ): Promise<OutputOf<BridgeOperations[Name]>> {
    const { method, path } = bridgeRoutes[name];
    const fields = new Map(Object.entries(input).filter(([, value]) => value !== undefined));
    const filled = path.replace(/:(\w+)/g, (_, field) => {
      const value = encodeURIComponent(String(fields.get(field)));
      fields.delete(field);
      return value;
    });
    const body = method === "POST" ? JSON.stringify(Object.fromEntries(fields)) : undefined;
    const query = body ? "" : `?${new URLSearchParams([...fields] as [string, string][])}`;
    const headers = { authorization: `Bearer ${this.#token}`, ...(body && { "content-type": "application/json" }) };
    // Not imported: the broker's commands load this module too, and most never call the bridge.
    const { request } = process.getBuiltinModule("node:http");
    const { json } = process.getBuiltinModule("node:stream/consumers");
    let response: IncomingMessage;
    let result: unknown;
    let isFrozen = false;
    let endWatch = () => {};
    try {
      // Not fetch, which takes longer to load than a whole command takes to run.
      const outgoing = request(this.url, { method, path: filled + query, headers, signal }).end(body);
      endWatch = watchForSilence(
        (probeSignal) => probeBridge(this.url, probeSignal),
        () => {
          isFrozen = true;
          outgoing.destroy();
        },
      );
      [response] = await once(
        outgoing.on("error", () => {}),
        "response",
      );
      result = await json(response);
    } catch (cause) {
      signal?.throwIfAborted();
      if (isFrozen) throw notAnswering("bridge");
      throw new OpalError(
        "unavailable",
        `The bridge does not answer at ${this.url}: ${OpalError.from(cause).message}`,
        {
          hint: "Try again. With the same id, a call never takes effect twice.",
          cause,
        },
      );
    } finally {
      endWatch();
    }
    if ((response.statusCode ?? 500) >= 400) throw OpalError.fromJSON((result as { error: ErrorBody }).error);
    return result as OutputOf<BridgeOperations[Name]>;
  }

  /** An agent's events after `cursor`, as they come, until it is closed. */
  async *follow(agent: string, cursor = 0, signal?: AbortSignal): AsyncGenerator<OpalEvent> {
    for (let next = cursor; ; ) {
      const { events, nextCursor, truncated } = await this.call(
        "readEvents",
        { agent, cursor: next, waitMs: POLL_MS },
        signal,
      );
      if (truncated && next) throw new OpalError("not_found", `The events after ${next} are no longer kept.`);
      yield* events;
      next = nextCursor;
      if (events.length) continue;
      const now = await this.call("getAgent", { agent }, signal);
      if (now.state === "closed" && now.cursor <= next) return;
    }
  }
}

/** An agent can clear its environment, so its ancestry counts too. Throws when that cannot be checked. */
async function isHuman(env: Env): Promise<boolean> {
  const evidence = gatherEvidence(env);
  if (evidence.underAgent) return false;
  // The broker does not know the agents that have not joined it, such as those of `opal ask`.
  const bridge = runningDaemon("bridge", env);
  if (bridge && [...lineage(process.pid)].some(({ pid }) => pid === bridge.pid)) return false;
  // No agent has ever joined a home in which no broker has run.
  if (!existsSync(daemonFiles(opalHome(env), "broker").lock)) return true;
  try {
    const connection = await openConnection(env, { evidence, start: true });
    connection.close();
    return connection.caller?.id === HUMAN.id;
  } catch (cause) {
    const { code, message, hint } = OpalError.from(cause);
    if (code === "identity_unknown") return false;
    throw new OpalError(code, `Opal cannot check that a person is calling. ${message}`, { hint, cause });
  }
}

export async function requireHuman(
  env: Env,
  refusal = "An agent may not drive the bridge: it could approve its own requests.",
): Promise<void> {
  if (await isHuman(env)) return;
  throw new OpalError("forbidden", refusal, {
    hint: "Run this in a terminal of your own. Agents reach each other with `opal send` or Opal's MCP tools.",
  });
}

const clientOf = ({ url = "" }: DaemonRecord, tokenPath: string) =>
  new BridgeClient({ url, token: readFileSync(tokenPath, "utf8").trim() });

/** Starts the bridge, or replaces an outdated one unless a turn is running. */
export async function currentBridge(env: Env): Promise<DaemonRecord> {
  const record = await startDaemon("bridge", env);
  if (!isOutdated("bridge", record)) return record;
  const bridge = clientOf(record, commandTokenFile(opalHome(env)));
  const listed = await bridge.call("listAgents", {}, AbortSignal.timeout(PATIENCE_MS)).catch(() => undefined);
  // One that does not answer may be at work, or leaving at another command's word.
  if (listed?.agents.every(({ state, queued }) => !queued && state !== "busy" && state !== "awaiting_input"))
    await endDaemon(record);
  return startDaemon("bridge", env);
}

/** An application's client of this machine's bridge, which is started on demand. No agent's process gets one. */
export async function connectBridge(env: Env = process.env): Promise<BridgeClient> {
  await requireHuman(env);
  return clientOf(await startDaemon("bridge", env), tokenFile(opalHome(env)));
}

/** The same for the `opal` command, whose user needs no consent from config.toml. */
export async function connectAsCommand(env: Env = process.env): Promise<BridgeClient> {
  await requireHuman(env);
  const record = await currentBridge(env);
  if (isOutdated("bridge", record))
    process.stderr.write("The bridge is from before this installation. It is replaced once its agents are idle.\n");
  return clientOf(record, commandTokenFile(opalHome(env)));
}

/** For a command that outlasts bridges and starts none: gives the function that finds the one running now. */
export async function bridgeFinder(env: Env = process.env): Promise<() => BridgeClient | undefined> {
  await requireHuman(env);
  return () => {
    const record = runningDaemon("bridge", env);
    return record && clientOf(record, commandTokenFile(opalHome(env)));
  };
}
