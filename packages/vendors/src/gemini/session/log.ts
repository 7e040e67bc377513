import { statSync } from "node:fs";
import { OpalError } from "@opal/core";
import {
  asObject,
  asObjects,
  asString,
  bytesAt,
  fileChunks,
  type JsonObject,
  objectInFile,
  opensWith,
  parseObject,
  type Span,
  SpanReader,
} from "@opal/session/for-vendors";

// A session is a log of changes, one to a line. Early versions kept it as one JSON document.

const HEAD_BYTES = 1024;
const MAX_DOCUMENT_BYTES = 256 * 1024 * 1024;

const head = (path: string) => new TextDecoder().decode(bytesAt(path, 0, HEAD_BYTES));

const wholeDocument = (path: string) => (statSync(path).size <= MAX_DOCUMENT_BYTES ? objectInFile(path) : {});

/** A field of the header. A document is parsed only if a tool has moved the field behind its messages. */
export function headerField(path: string, name: "sessionId" | "projectHash"): string | undefined {
  const early = new RegExp(`"${name}":\\s*"([^"\\\\]+)"`).exec(head(path))?.[1];
  return early ?? (path.endsWith(".json") || isDocument(path) ? asString(wholeDocument(path)[name]) : undefined);
}

export const isDocument = (path: string) => /^\s*\{\s*\n/.test(head(path));

export const isHeader = ({ sessionId, projectHash }: JsonObject) =>
  typeof sessionId === "string" && typeof projectHash === "string";

export function isGeminiSession(path: string): boolean {
  if (isDocument(path)) return !!headerField(path, "sessionId") && !!headerField(path, "projectHash");
  return opensWith(fileChunks(path), (record) => isHeader(record) || (record.type === "gemini" && "content" in record));
}

export const isWholeDocument = (path: string) => isHeader(wholeDocument(path));

export function readDocument(path: string): JsonObject {
  if (statSync(path).size > MAX_DOCUMENT_BYTES) {
    throw new OpalError("too_large", `${path} is one JSON document of over 256 MB.`, {
      hint: "Resume it once in Gemini CLI, which then stores it line by line.",
    });
  }
  const document = objectInFile(path);
  if (Object.keys(document).length) return document;
  throw new OpalError("invalid_session", `${path} begins like a session of Gemini CLI, but is not valid JSON.`, {
    hint: "It may have been cut short. If Gemini is writing it, try again.",
  });
}

/** The messages, or changes to messages, that a record holds. */
export function messagesIn(record: JsonObject): JsonObject[] {
  if (record.$patch) return [asObject(record.$patch), ...asObjects(asObject(record.$patch).updates)];
  return typeof record.id === "string" ? [record] : asObjects(asObject(record.$set ?? record).messages);
}

/** Where a message is: in a line of the log, or at hand because its document had to be read whole. */
export type Place = (Span & { index: number }) | { value: JsonObject };

export class MessageReader {
  readonly #file: SpanReader;
  /** Caches the lines that hold many messages, since each is asked for repeatedly. */
  readonly #lists = new Map<number, JsonObject[]>();

  constructor(path: string) {
    this.#file = new SpanReader(path);
  }

  at(place: Place): JsonObject {
    if ("value" in place) return place.value;
    const messages = this.#lists.get(place.offset) ?? messagesIn(parseObject(this.#file.text(place)) ?? {});
    if (messages.length > 1) this.#lists.set(place.offset, messages);
    return messages[place.index] ?? {};
  }

  close(): void {
    this.#file.close();
  }
}

/** Gemini reads with readline, which also ends a line at U+2028 and U+2029. */
export function logLine(record: JsonObject): string {
  return `${JSON.stringify(record).replace(/[\u2028\u2029]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`)}\n`;
}
