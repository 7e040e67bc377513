import { closeSync, openSync, readdirSync, readSync } from "node:fs";
import { OpalError, systemCode } from "@opal/core";

const CHUNK_BYTES = 256 * 1024;

/** A range of a file's bytes. */
export interface Span {
  offset: number;
  length: number;
}

/**
 * Streams a file through one buffer, so each chunk is overwritten by the next. New buffers would pile up faster than
 * they are collected.
 */
export function* fileChunks(path: string, chunkBytes = CHUNK_BYTES): Generator<Buffer> {
  const file = openSync(path, "r");
  const chunk = Buffer.allocUnsafe(chunkBytes);
  try {
    for (;;) {
      const length = readSync(file, chunk);
      if (!length) return;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(file);
  }
}

/** Reads spans of a file in any order, and fastest when each lies close after the last. */
export class SpanReader {
  readonly #file: number;
  #window = Buffer.allocUnsafe(CHUNK_BYTES);
  #start = 0;
  #end = 0;

  constructor(path: string) {
    this.#file = openSync(path, "r");
  }

  text({ offset, length }: Span): string {
    if (offset < this.#start || offset + length > this.#end) {
      if (length > this.#window.length) this.#window = Buffer.allocUnsafe(length);
      this.#start = offset;
      this.#end = offset + readSync(this.#file, this.#window, 0, Math.max(length, CHUNK_BYTES), offset);
    }
    return this.#window.toString("utf8", offset - this.#start, Math.min(offset + length, this.#end) - this.#start);
  }

  close(): void {
    closeSync(this.#file);
  }
}

/** Lists the names in a folder. A missing folder counts as empty. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (systemCode(error) === "ENOENT" || systemCode(error) === "ENOTDIR") return [];
    throw error;
  }
}

/**
 * Returns undefined if `look` meets a damaged or unreadable file, so that one such file does not stop the work on the
 * others.
 */
export function ifReadable<Result>(look: () => Result): Result | undefined {
  try {
    return look();
  } catch (error) {
    if (error instanceof OpalError || systemCode(error)) return undefined;
    throw error;
  }
}

/** Reads `length` bytes, or fewer if the file ends first. */
export function bytesAt(path: string, offset: number, length: number): Buffer {
  const file = openSync(path, "r");
  try {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(file, bytes, 0, length, offset));
  } finally {
    closeSync(file);
  }
}
