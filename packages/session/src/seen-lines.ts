import { type EntryBody, textOf } from "./entries.ts";
import { linesOf, replaced, touchedLines } from "./hunks.ts";
import type { Replacement, Tool } from "./tools.ts";

/** How much of the latest text is remembered, in characters. */
const MEMORY = 1_000_000;

/**
 * An agent may record the whole file beside an edit, although its model read only a part of that file.
 * A patch made from it would show whole lines, so the file is kept only if the model has seen those lines.
 */
export class SeenLines {
  readonly #calls = new Map<string, Tool>();
  #texts: string[] = [];
  #length = 0;

  /** Takes each entry in turn, and removes `original` from the result of an edit that touched an unseen line. */
  follow(entry: EntryBody): void {
    if (entry.type === "user" || entry.type === "context") this.#remember(textOf(entry.parts));
    if (entry.type === "call" && entry.tool.kind === "write") this.#remember(entry.tool.content);
    if (entry.type === "call" && entry.tool.kind === "edit") this.#calls.set(entry.id, entry.tool);
    if (entry.type !== "result") return;
    const { id, outcome } = entry;
    this.#remember(textOf(outcome.parts));
    const tool = this.#calls.get(id);
    this.#calls.delete(id);
    if (tool?.kind !== "edit" || outcome.original === undefined) return;
    if (!this.#knowsLines(outcome.original, tool.replacements)) outcome.original = undefined;
  }

  #knowsLines(original: string, replacements: Replacement[]): boolean {
    let file = original;
    for (const replacement of replacements) {
      const { before } = replacement;
      if (!before) continue;
      const isSeen = (line: string) => before.includes(line) || this.#texts.findLast((text) => text.includes(line));
      for (const lines of touchedLines(file, replacement)) {
        if (!linesOf(lines).every((line) => isSeen(line.trim()))) return false;
        this.#remember(replaced(lines, replacement));
      }
      file = replaced(file, replacement);
    }
    return true;
  }

  #remember(text: string): void {
    this.#texts.push(text);
    this.#length += text.length + 1;
    if (this.#length < 2 * MEMORY) return;
    let forgotten = 0;
    while (this.#length > MEMORY) this.#length -= (this.#texts[forgotten++] ?? "").length + 1;
    this.#texts = this.#texts.slice(forgotten);
  }
}
