import { once } from "node:events";
import { clip, OpalError } from "@opal/core";
import WebSocket from "ws";
import { z } from "zod";
import { TIMEOUT_MS } from "./http.ts";
import { decode, fromJson } from "./protocol.ts";

const reason = z.object({
  error: z.object({ _tag: z.string(), message: z.string(), detail: z.string() }).partial().optional(),
});

const frame = z.object({
  _tag: z.string(),
  requestId: z.coerce.string().optional(),
  values: z.array(z.unknown()).optional(),
  exit: z.object({ _tag: z.string(), value: z.unknown().optional(), cause: z.array(reason).optional() }).optional(),
});

interface Call {
  resolve(value: unknown): void;
  reject(error: unknown): void;
  onChunk?: ((values: unknown[]) => void) | undefined;
}

/** T3 has rejected a command, and would reject it again. */
export class Rejected extends Error {}

function failureOf(cause: z.infer<typeof reason>[] = []): Error {
  const error = cause.find((each) => each.error)?.error;
  const text = clip(error?.detail || error?.message || JSON.stringify(cause), 1000);
  if (error?._tag === "OrchestrationV2DispatchCommandError") return new Rejected(text);
  return new OpalError("unavailable", `T3 Code failed a call: ${text}`, { hint: "See T3 Code's log." });
}

/** A client of Effect's RPC, as JSON over a WebSocket. It ends with `life`, and ends `life` when it is lost. */
export async function openRpc(url: string, life: AbortController) {
  life.signal.throwIfAborted();
  const socket = new WebSocket(url, { handshakeTimeout: TIMEOUT_MS });
  const calls = new Map<string, Call>();
  const send = (message: object) => socket.send(JSON.stringify(message));
  const lose = (why: string) =>
    life.abort(
      new OpalError("unavailable", `The connection to T3 Code was lost: ${why}.`, { hint: "Opal tries again." }),
    );
  let count = 0;

  function receive({ _tag, requestId = "", values = [], exit }: z.infer<typeof frame>): void {
    const call = calls.get(requestId);
    if (_tag === "Defect") lose("it reported a defect");
    if (_tag === "Chunk") {
      // T3 sends a stream's next chunk only after this acknowledgement.
      send({ _tag: "Ack", requestId });
      call?.onChunk?.(values);
    }
    if (!exit) return;
    calls.delete(requestId);
    if (exit._tag === "Success") call?.resolve(exit.value);
    else call?.reject(failureOf(exit.cause));
  }

  socket.on("error", (error) => lose(error.message)).on("close", () => lose("it was closed"));
  socket.on("message", (data) => {
    try {
      for (const each of decode(z.array(frame), [fromJson(String(data))].flat(), "RPC frame")) receive(each);
    } catch (error) {
      life.abort(error);
    }
  });
  life.signal.addEventListener("abort", () => {
    socket.terminate();
    for (const call of calls.values()) call.reject(life.signal.reason);
  });
  await once(socket, "open").catch(() => life.signal.throwIfAborted());

  /** Makes a call. With `onChunk` the call is a stream, which has no time limit. */
  return (tag: string, payload: object, onChunk?: Call["onChunk"]): Promise<unknown> => {
    const timer = onChunk ? undefined : setTimeout(lose, TIMEOUT_MS, `it did not answer ${tag}`);
    return new Promise((resolve, reject) => {
      life.signal.throwIfAborted();
      const id = String(++count);
      calls.set(id, { resolve, reject, onChunk });
      send({ _tag: "Request", id, tag, payload, headers: [] });
    }).finally(() => clearTimeout(timer));
  };
}
