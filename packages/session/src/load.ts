import type { Part, Step } from "./entries.ts";

/** What a history asks of one request to a model, or what such a request can take. */
export interface Load {
  tokens: number;
  items: number;
  bytes: number;
}

// These figures are estimates, because not all of the vendors' tokenizers are public.
const BYTES_PER_TOKEN = 4;
const IMAGE_TOKENS = 1600;
const ITEM_TOKENS = 10;

export const noLoad = (): Load => ({ tokens: 0, items: 0, bytes: 0 });

function sizeOf(value: unknown): number {
  if (typeof value === "string") return Buffer.byteLength(value);
  if (typeof value !== "object" || value === null) return value === undefined ? 0 : 4;
  let size = 0;
  for (const each of Object.values(value)) size += sizeOf(each) + 4;
  return size;
}

function addText(load: Load, bytes: number): void {
  load.tokens += Math.ceil(bytes / BYTES_PER_TOKEN);
  load.bytes += bytes;
}

function addParts(load: Load, parts: Part[]): void {
  for (const part of parts) {
    if (part.type === "text") addText(load, Buffer.byteLength(part.text));
    else add(load, { tokens: IMAGE_TOKENS, items: 0, bytes: part.base64.length });
  }
}

export function loadOf(step: Step): Load {
  const items = step.type === "tools" ? step.exchanges.length * 2 : 1;
  const load = { tokens: items * ITEM_TOKENS, items, bytes: 0 };
  if (step.type === "tools") {
    for (const { tool, outcome } of step.exchanges) {
      addText(load, sizeOf(tool));
      addParts(load, outcome.parts);
    }
  } else if (step.type === "assistant") addText(load, sizeOf(step.text));
  else if (step.type === "compaction") addText(load, sizeOf(step.summary));
  else addParts(load, step.parts);
  return load;
}

export function add(total: Load, load: Load, times = 1): void {
  total.tokens += load.tokens * times;
  total.items += load.items * times;
  total.bytes += load.bytes * times;
}

/** How much of the room a load takes, by the limit to which it comes closest. */
export function shareOf(load: Load, room: Load): number {
  return Math.max(load.tokens / room.tokens, load.items / room.items, load.bytes / room.bytes);
}
