import { once, setMaxListeners } from "node:events";
import { chmodSync, rmSync } from "node:fs";
import { createServer, type Server, type Socket } from "node:net";
import { MAX_REQUEST_BYTES } from "@opal/client";
import { OpalError, RpcPeer } from "@opal/core";
import { refreshProcesses } from "@opal/platform";
import type { Broker, Handler } from "../context.ts";
import { Peer } from "../state/peer.ts";

function accept(socket: Socket, broker: Broker, operations: Handler[]): Peer {
  const closed = new AbortController();
  setMaxListeners(0, closed.signal);
  const context = { ...broker, peer: new Peer(broker.store, closed.signal, (notice) => rpc.notify(notice)) };
  const rpc: RpcPeer = new RpcPeer(socket, socket, {
    request(method, params) {
      const implementation = operations.find(({ operation }) => operation.name === method);
      if (!implementation)
        throw new OpalError("not_found", `The broker has no operation called ${JSON.stringify(method)}.`, {
          hint: "If Opal has been upgraded, run `opal broker stop`, and try again.",
        });
      if (!context.peer.greeted && method !== "hello")
        throw new OpalError("invalid_input", "A connection begins with `hello`.");
      if (context.peer.subagent && method !== "who" && method !== "send") {
        throw new OpalError("forbidden", "A subagent may only use `who` and `send`.", {
          hint: "Leave this to your parent, who also gets the answers.",
        });
      }
      return implementation.run(context, params ?? {});
    },
    notification: () => rpc.refuse(null, new OpalError("invalid_input", "A request needs an id.")),
    fault(error) {
      rpc.refuse(null, error);
      if (error.code === "too_large") socket.destroySoon();
    },
    maxFrameBytes: MAX_REQUEST_BYTES,
  });
  // A client that does not read its replies gets no more of them, and holds up nobody else.
  socket.on("data", () => socket.writableNeedDrain && socket.pause()).on("drain", () => socket.resume());
  socket.on("close", () => closed.abort());
  return context.peer;
}

/** Listens on a socket that only this user can open. */
export async function servePrivately(path: string, onConnection: (socket: Socket) => void): Promise<Server> {
  const server = createServer(onConnection);
  // Any file at the path was left by a dead broker, since this process holds the lock.
  rmSync(path, { force: true, recursive: true });
  await once(server.listen(path), "listening");
  chmodSync(path, 0o600);
  return server;
}

/** Serves the operations as JSON-RPC lines. Returns the function that stops it. */
export async function listen(path: string, broker: Broker, operations: Handler[]): Promise<() => void> {
  const clients = new Map<Socket, Peer>();
  const server = await servePrivately(path, async (socket) => {
    socket.on("error", () => {});
    // One process table serves the caller's ancestry in `hello`, and the terminals in the call that follows.
    await refreshProcesses().catch(console.error);
    if (socket.destroyed) return;
    clients.set(socket, accept(socket, broker, operations));
    socket.on("close", () => clients.delete(socket));
  });
  return () => {
    server.close();
    for (const [socket, peer] of clients) {
      peer.notify("stopping");
      socket.destroySoon();
    }
  };
}
