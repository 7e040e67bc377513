import type { Duplex } from "node:stream";
import { OpalError, RpcError, RpcPeer } from "@opal/core";
import { MAX_FRAME_BYTES, refusal } from "./protocol.ts";

const PING_MS = 10_000;
const SILENCE_MS = 30_000;

/** One conversation between two brokers, over any stream. Both sides make requests. */
export class Session {
  /** This signal is aborted when the session ends, with an `OpalError` as its reason. */
  readonly closed: AbortSignal;
  readonly #closing = new AbortController();
  readonly #stream: Duplex;
  readonly #rpc: RpcPeer;

  constructor(stream: Duplex, answer: (method: string, params: unknown) => unknown) {
    this.closed = this.#closing.signal;
    this.#stream = stream;
    this.#rpc = new RpcPeer(stream, stream, {
      request: async (method, params) => (method === "ping" ? {} : ((await answer(method, params)) ?? {})),
      notification() {},
      // Lines that are not JSON are ignored, because a login shell may print some first.
      fault: (error) => error.code === "too_large" && this.close(error),
      maxFrameBytes: MAX_FRAME_BYTES,
    });
    let silentMs = 0;
    const pulse = setInterval(() => {
      silentMs += PING_MS;
      if (silentMs > SILENCE_MS)
        this.close(new OpalError("unavailable", `Nothing was heard for ${SILENCE_MS / 1000} s.`));
      else this.request("ping", {}).catch(() => {});
    }, PING_MS);
    this.closed.addEventListener("abort", () => clearInterval(pulse));
    stream.on("data", () => {
      silentMs = 0;
    });
    stream
      .on("error", (error) => this.close(error instanceof OpalError ? error : undefined))
      .on("close", () => this.close());
  }

  request(method: string, params: unknown): Promise<unknown> {
    return this.#rpc.request(method, params).catch((error) => {
      if (!(error instanceof RpcError)) throw error;
      throw OpalError.fromJSON(
        refusal.safeParse(error.data).data ?? {
          code: "internal",
          message: "The linked machine's answer cannot be read.",
        },
      );
    });
  }

  close(reason = new OpalError("unavailable", "The connection was lost.")): void {
    if (this.closed.aborted) return;
    this.#closing.abort(reason);
    this.#rpc.end(reason);
    this.#stream.destroy();
  }
}
