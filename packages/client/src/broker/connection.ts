import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Env,
  type ErrorBody,
  type Identity,
  type InputOf,
  OpalError,
  type OutputOf,
  opalHome,
  RpcError,
  RpcPeer,
  systemCode,
} from "@opal/core";
import type { Evidence } from "@opal/vendors";
import { endOutdatedBroker, startDaemon } from "../daemons/lifecycle.ts";
import { socketPath } from "../daemons/places.ts";
import { notAnswering } from "../daemons/silence.ts";
import type { BrokerOperations } from "./operations.ts";
import { type Notice, PROTOCOL_VERSION } from "./protocol.ts";

const HELLO_TIMEOUT_MS = 10_000;
const MAX_RESPONSE_BYTES = 256 * 2 ** 20;

export type BrokerCall = <Name extends keyof BrokerOperations>(
  name: Name,
  input: InputOf<BrokerOperations[Name]>,
) => Promise<OutputOf<BrokerOperations[Name]>>;

export interface Connection {
  caller: Identity | undefined;
  call: BrokerCall;
  close(): void;
}

interface Options {
  evidence?: Evidence;
  /** Whether to start the broker if it is not running. */
  start: boolean;
  onNotice?(notice: Notice): void;
  /** Called when an established connection ends, before its open calls fail. */
  onClose?(): void;
}

/** The broker went away, so a call may or may not have taken effect. */
export class Disconnected extends OpalError {
  constructor() {
    super("unavailable", "The connection to the broker was lost.", {
      hint: "Try again. With the same id, a call never takes effect twice.",
    });
  }
}

async function reach(env: Env, start: boolean): Promise<Socket> {
  const path = socketPath(opalHome(env));
  if (start) await endOutdatedBroker(env);
  for (let attempt = 0; ; attempt++) {
    const socket = connect(path);
    try {
      await once(socket, "connect");
      return socket;
    } catch (cause) {
      if (systemCode(cause) === "EPERM" || systemCode(cause) === "EACCES") {
        throw new OpalError("unavailable", `This process may not open the broker's socket, ${path}.`, {
          hint: "An agent's sandbox blocks sockets. Use Opal's MCP tools (opal_send, opal_inbox, opal_who) instead.",
        });
      }
      if (!start || attempt === 8) {
        throw new OpalError("unavailable", `The broker does not answer at ${path}.`, {
          hint: "Run `opal broker stop`, then `opal broker start`.",
          cause,
        });
      }
    }
    if (attempt) await sleep(10 * 2 ** attempt);
    await startDaemon("broker", env);
  }
}

/** Opens a connection to the broker, and says `hello` on it. */
export async function openConnection(env: Env, { evidence, start, onNotice, onClose }: Options): Promise<Connection> {
  const socket = await reach(env, start);
  const peer = new RpcPeer(socket, socket, {
    request: (method) => Promise.reject(RpcError.unknownMethod(method)),
    notification: (method) => onNotice?.(method as Notice),
    fault: () => socket.destroy(),
    maxFrameBytes: MAX_RESPONSE_BYTES,
  });
  // An error is always followed by "close".
  socket.on("error", () => {});
  socket.once("close", () => peer.end(new Disconnected()));

  const call: BrokerCall = (name, input) =>
    peer.request<never>(name, input).catch((error) => {
      throw error instanceof RpcError ? OpalError.fromJSON(error.data as ErrorBody) : error;
    });

  const timer = setTimeout(() => peer.end(notAnswering("broker")), HELLO_TIMEOUT_MS);
  try {
    const { caller } = await call("hello", { protocol: PROTOCOL_VERSION, evidence });
    if (onClose) socket.prependOnceListener("close", onClose);
    return { caller, call, close: () => socket.destroy() };
  } catch (error) {
    socket.destroy();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
