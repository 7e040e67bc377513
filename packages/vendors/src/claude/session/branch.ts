import type { Report, Span } from "@opal/session/for-vendors";
import type { Row, RowIndex } from "./row-index.ts";

/**
 * The live branch of a transcript. It refers to no `Row`, so that the large index can be freed once the branch is
 * known.
 */
export interface Branch {
  leaf: Span | undefined;
  rows: Iterable<Span>;
  /** The last compaction's summary, and the earlier rows that the model sees again after it. */
  summary: Span | undefined;
  replayed: Iterable<Span>;
}

const spanOf = ({ offset, length }: Row): Span => ({ offset, length });

/** Spans in two arrays of numbers. Growing an array of a million leaves garbage of twice its size, so these never grow. */
class Spans implements Iterable<Span> {
  readonly #offsets: Float64Array;
  readonly #lengths: Uint32Array;
  #count = 0;

  constructor(capacity: number) {
    this.#offsets = new Float64Array(capacity);
    this.#lengths = new Uint32Array(capacity);
  }

  add({ offset, length }: Span): void {
    this.#offsets[this.#count] = offset;
    this.#lengths[this.#count++] = length;
  }

  *[Symbol.iterator](): Iterator<Span> {
    for (let at = 0; at < this.#count; at++) yield { offset: this.#offsets[at] ?? 0, length: this.#lengths[at] ?? 0 };
  }
}

const isSpoken = ({ kind }: Row) => kind === "message" || kind === "summary";

/** Chooses the leaf as Claude Code does: the latest descendant of the marked row, or else of the last message. */
function leafOf({ rows, marked }: RowIndex): Row | undefined {
  const start = marked ?? rows.findLast(isSpoken);
  if (!start) return undefined;
  // A result of a parallel call hangs off its own call, so the conversation may go on from any row of that answer.
  const reached = new Set([start]);
  for (let row = start.first; row; row = row.next) reached.add(row);
  let lastSpoken = start;
  const after = rows.slice(rows.lastIndexOf(start) + 1);
  for (const row of after) {
    if (!row.parent || !reached.has(row.parent)) continue;
    reached.add(row);
    if (isSpoken(row)) lastSpoken = row;
  }
  // Progress rows make forks of their own, so only attachments extend the branch past its last message.
  return after.reduce((leaf, row) => (row.kind === "attachment" && row.parent === leaf ? row : leaf), lastSpoken);
}

/** The path from the root to a leaf. */
function ancestry(leaf: Row | undefined, all: Row[]): Row[] {
  const path = new Array<Row>(all.length);
  let start = all.length;
  let earliest = Infinity;
  for (let row = leaf; row; ) {
    row.live = true;
    path[--start] = row;
    earliest = Math.min(earliest, row.offset);
    // If the parents form a cycle, continue from the row that precedes the cycle in the file.
    row = row.parent?.live ? all.findLast(({ offset }) => offset < earliest) : row.parent;
  }
  return start ? path.slice(start) : path;
}

/** Adds the rest of each answer that the path touches: following parents alone misses parallel calls' results. */
function withWholeAnswers(path: Row[], capacity: number): { rows: Spans; summary: Row | undefined } {
  for (const row of path) row.live = false;
  const rows = new Spans(capacity);
  let summary: Row | undefined;
  for (const step of path) {
    for (let row: Row | undefined = step.first ?? step; row && !row.live; row = row.next) {
      row.live = true;
      if (row.kind !== "other") rows.add(row);
      if (row.kind === "summary") summary = row;
    }
  }
  return { rows, summary };
}

export function liveBranch(index: RowIndex, report: Report): Branch {
  const leaf = index.chosen ?? leafOf(index);
  const { rows, summary } = withWholeAnswers(ancestry(leaf, index.rows), index.rows.length);
  const isLatest = summary && summary === index.rows.findLast(({ kind }) => kind === "summary");
  const replayed = new Set<Row>();
  for (const kept of isLatest ? index.preserved : []) {
    if (kept.live && summary && kept.offset >= summary.offset) continue;
    // Replay only from the kept row on, since the summary covers the start of an answer that was cut through.
    for (let row: Row | undefined = kept; row; row = row.next) replayed.add(row);
  }
  const abandoned = index.rows.filter((row) => isSpoken(row) && !row.live && !replayed.has(row));
  report.lose("abandoned_message", abandoned.length);
  return {
    leaf: leaf && spanOf(leaf),
    rows,
    summary: summary && spanOf(summary),
    replayed: Array.from(replayed, spanOf),
  };
}
