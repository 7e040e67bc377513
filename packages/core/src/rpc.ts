import type { Readable, Writable } from "node:stream";
import { OpalError } from "./errors.ts";
import { jsonLine, readJsonLines } from "./lines.ts";

type Id = string | number;

interface Frame {
  id?: Id | null;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { code: number; message: string; data?: unknown };
}

/** A JSON-RPC error response, either received from the peer or to be sent to it. */
export class RpcError extends Error {
  readonly code: number;
  readonly data: unknown;

  constructor({ code, message, data }: NonNullable<Frame["error"]>) {
    super(message);
    this.code = code;
    this.data = data;
  }

  static unknownMethod(method: string): RpcError {
    return new RpcError({ code: -32601, message: `Method not found: ${method}` });
  }
}

interface RpcHandlers {
  request(method: string, params: unknown, id: Id): unknown;
  notification(method: string, params: unknown): void;
  /** Is called for a line that is not a JSON object, and for a line over the limit, which also stops the reading. */
  fault(error: OpalError): void;
  maxFrameBytes: number;
}

/** One side of JSON-RPC over lines: the framing of the broker's socket, of ACP and of Codex's app-server. */
export class RpcPeer {
  readonly #output: Writable;
  readonly #handlers: RpcHandlers;
  readonly #pending = new Map<unknown, { resolve(result: unknown): void; reject(error: Error): void }>();
  #lastId = 0;
  #ended: Error | undefined;

  constructor(input: Readable, output: Writable, handlers: RpcHandlers) {
    this.#output = output;
    this.#handlers = handlers;
    readJsonLines<Frame>(input, handlers.maxFrameBytes, (frame) => this.#receive(frame), handlers.fault);
  }

  request<Result>(method: string, params: unknown): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#ended) return reject(this.#ended);
      this.#pending.set(++this.#lastId, { resolve, reject });
      this.#send({ id: this.#lastId, method, params });
    });
  }

  notify(method: string, params?: unknown): void {
    this.#send({ method, params });
  }

  /** Sends an error. With a null id it concerns the connection, not one request. */
  refuse(id: Id | null, error: unknown): void {
    const { code, message, data } =
      error instanceof RpcError
        ? error
        : { code: -32000, message: OpalError.from(error).message, data: OpalError.from(error) };
    this.#send({ id, error: { code, message, data } });
  }

  /** Rejects every pending request, and every request that is made later. */
  end(reason: Error): void {
    this.#ended ??= reason;
    for (const { reject } of this.#pending.values()) reject(reason);
    this.#pending.clear();
  }

  #send(frame: Frame): void {
    if (this.#output.writable) this.#output.write(jsonLine({ jsonrpc: "2.0", ...frame }));
  }

  #receive({ id, method, params, result, error }: Frame): void {
    if (method === undefined) {
      const waiting = this.#pending.get(id);
      this.#pending.delete(id);
      if (error) waiting?.reject(new RpcError(error));
      else waiting?.resolve(result);
    } else if (id === undefined || id === null) {
      this.#handlers.notification(method, params);
    } else {
      void this.#answer(id, method, params);
    }
  }

  async #answer(id: Id, method: string, params: unknown): Promise<void> {
    try {
      this.#send({ id, result: await this.#handlers.request(method, params, id) });
    } catch (error) {
      this.refuse(id, error);
    }
  }
}
