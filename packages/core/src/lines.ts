import type { Readable } from "node:stream";
import { OpalError } from "./errors.ts";

const NEWLINE = 0x0a;

/**
 * Splits a stream of bytes into lines. Node's readline is unsuitable, because it also splits on U+2028, which is legal
 * inside a JSON string.
 */
export class LineSplitter {
  #parts: Buffer[] = [];
  #pendingBytes = 0;

  /** The size of the unfinished line that is buffered, so that callers can enforce a limit. */
  get pendingBytes(): number {
    return this.#pendingBytes;
  }

  /** Yields the lines that `chunk` completes, without their newlines. */
  *push(chunk: Buffer): Generator<string> {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      const line = chunk.subarray(start, end);
      start = end + 1;
      yield this.#parts.length ? this.#join(line) : line.toString();
    }
    if (start === chunk.length) return;
    this.#parts.push(chunk.subarray(start));
    this.#pendingBytes += chunk.length - start;
  }

  #join(last: Buffer): string {
    const line = Buffer.concat([...this.#parts, last]).toString();
    this.#parts = [];
    this.#pendingBytes = 0;
    return line;
  }
}

export function jsonLine(value: unknown): string {
  return `${JSON.stringify(value)}\n`;
}

/**
 * Calls `receive` with the JSON object on each line of a stream. If a line is not an object or `receive` throws,
 * `fault` is called and reading continues. A line longer than `maxBytes` is a `too_large` fault, and reading stops.
 */
export function readJsonLines<Value extends object>(
  input: Readable,
  maxBytes: number,
  receive: (value: Value) => void,
  fault: (error: OpalError) => void,
): void {
  const splitter = new LineSplitter();
  input.on("data", function read(chunk: Buffer) {
    function giveUp(): void {
      input.off("data", read);
      fault(new OpalError("too_large", `A line is over the limit of ${maxBytes / 2 ** 20} MiB.`));
    }
    for (const line of splitter.push(chunk)) {
      if (Buffer.byteLength(line) > maxBytes) return giveUp();
      if (!line.trim()) continue;
      try {
        const value = JSON.parse(line);
        if (!line.trimStart().startsWith("{")) throw new Error("it is not a JSON object");
        receive(value);
      } catch (cause) {
        fault(new OpalError("invalid_input", `A line holds no valid message: ${OpalError.from(cause).message}`));
      }
    }
    if (splitter.pendingBytes > maxBytes) giveUp();
  });
}
