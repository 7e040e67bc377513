import type { Span } from "./file-bytes.ts";
import { type JsonObject, parseObject } from "./json.ts";
import type { Report } from "./report.ts";

const NEWLINE = 0x0a;
const OPENING_BRACE = 0x7b;
const MAX_LINE_BYTES = 256 * 1024 * 1024;
const DETECTION = { records: 200, bytes: 64 * 1024 * 1024 };

export interface FileRecord extends Span {
  value: JsonObject;
}

export interface Scan {
  /** `latin1` is much faster and keeps the structure and all ASCII, which is enough for an index. */
  encoding: "utf8" | "latin1";
  /** Receives the losses and warnings for damaged lines. */
  report?: Report | undefined;
  /** Lines that begin here or later are not read. */
  end?: number | undefined;
  /** Is called at the end with the offset of the next line. An unfinished last line counts as that next line. */
  onEnd?: ((offset: number) => void) | undefined;
}

interface Line extends Span {
  /** The line's content, which is empty if the line is over the size limit. */
  bytes: Buffer;
  finished: boolean;
}

// Core's LineSplitter does not fit here: an index needs byte offsets, and damage has to be cut out before decoding.
function* linesOf(chunks: Iterable<Buffer>, limit: number): Generator<Line> {
  let held: Buffer[] = [];
  let offset = 0;
  let length = 0;
  for (const chunk of chunks) {
    for (let start = 0; start < chunk.length; ) {
      if (offset >= limit) return;
      const end = chunk.indexOf(NEWLINE, start);
      const piece = chunk.subarray(start, end === -1 ? chunk.length : end);
      length += piece.length;
      if (length > MAX_LINE_BYTES) held = [];
      else held.push(end === -1 ? Buffer.from(piece) : piece);
      if (end === -1) break;
      yield { bytes: held.length === 1 ? piece : Buffer.concat(held), offset, length, finished: true };
      offset += length + 1;
      length = 0;
      held = [];
      start = end + 1;
    }
  }
  if (length) yield { bytes: Buffer.concat(held), offset, length, finished: false };
}

/** Where a whole record may begin in a line that does not parse. */
function restarts(bytes: Buffer): number[] {
  const first = bytes.indexOf(OPENING_BRACE);
  if (first === -1) return [];
  const afterPadding = bytes.lastIndexOf(0) + 1;
  // A write that was cut short and tried again begins as the cut one did.
  const retry = bytes.indexOf(bytes.subarray(first, first + 12), first + 1);
  return [first, afterPadding, retry].filter((start) => start > 0);
}

function salvage({ bytes, offset }: Line, { encoding }: Scan): FileRecord | undefined {
  for (const start of restarts(bytes)) {
    const value = parseObject(bytes.toString(encoding, start));
    if (value) return { value, offset: offset + start, length: bytes.length - start };
  }
  return undefined;
}

/** The objects of a JSON-lines file, with their places in it. Damage costs only the damaged record. */
export function* recordsOf(chunks: Iterable<Buffer>, scan: Scan): Generator<FileRecord> {
  let number = 0;
  let reached = 0;
  for (const line of linesOf(chunks, scan.end ?? Infinity)) {
    number++;
    const value = parseObject(line.bytes.toString(scan.encoding));
    reached = line.offset + line.length + Number(line.finished);
    if (value) {
      yield { value, offset: line.offset, length: line.length };
      continue;
    }
    const saved = salvage(line, scan);
    const skipped = line.bytes.subarray(0, saved && saved.offset - line.offset);
    // `trim` also takes away a byte order mark.
    if (line.length > MAX_LINE_BYTES || skipped.toString().trim()) {
      if (saved || line.finished) {
        scan.report?.lose("damaged_line");
        scan.report?.warn(
          `Line ${number} is damaged${saved ? "; the whole record at its end was kept" : " and was skipped"}.`,
        );
      } else
        scan.report?.warn(`Line ${number}, the last, is unfinished and was skipped; it may still be being written.`);
    }
    if (saved) yield saved;
    else if (!line.finished) reached = line.offset;
  }
  scan.onEnd?.(reached);
}

function* firstBytes(chunks: Iterable<Buffer>): Generator<Buffer> {
  let size = 0;
  for (const chunk of chunks) {
    yield chunk;
    size += chunk.length;
    if (size > DETECTION.bytes) return;
  }
}

/** Whether one of a file's first records passes the test. The very first may be damaged, or mere bookkeeping. */
export function opensWith(chunks: Iterable<Buffer>, test: (record: JsonObject) => boolean): boolean {
  let lines = 0;
  for (const { bytes } of linesOf(firstBytes(chunks), Infinity)) {
    if (test(parseObject(new TextDecoder().decode(bytes)) ?? {})) return true;
    if (++lines === DETECTION.records) break;
  }
  return false;
}
