import type { Report } from "@opal/session/for-vendors";
import { asCount, asObject, asObjects, type JsonObject } from "@opal/session/for-vendors";

// Codex records a tool's whole output, and beside it the limit to which it cuts that output for the model.

const BYTES_PER_TOKEN = 4;

const tokensIn = (text: string) => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);

/** The two ends of a text that is over the limit. */
function withoutMiddle(text: string, tokens: number): string {
  const bytes = Buffer.from(text);
  const half = (tokens * BYTES_PER_TOKEN) / 2;
  // A character that is cut through is left out.
  const head = bytes.toString("utf8", 0, half).replace(/\ufffd$/, "");
  const tail = bytes.toString("utf8", bytes.length - half).replace(/^\ufffd{1,3}/, "");
  return `${head}…${tokensIn(text) - tokens} tokens truncated…${tail}`;
}

/**
 * Cuts the texts to a limit that they share in order, in which images do not count. Returns undefined if all texts fit.
 */
function cutBlocks(blocks: JsonObject[], limit: number): JsonObject[] | undefined {
  let left = limit;
  let omitted = 0;
  const kept = blocks.flatMap((block) => {
    if (typeof block.text !== "string") return [block];
    const room = left;
    left -= tokensIn(block.text);
    if (left >= 0) return [block];
    if (room > 0) return [{ ...block, text: withoutMiddle(block.text, room) }];
    omitted++;
    return [];
  });
  if (left >= 0) return undefined;
  return omitted ? [...kept, { type: "input_text", text: `[omitted ${omitted} text items ...]` }] : kept;
}

/** A `response_item` as Codex sent it to the model. `metadata` is that of the item's line. */
export function asSent(item: JsonObject, metadata: unknown, report: Report): JsonObject {
  const limit = asCount(asObject(metadata).fallback_token_limit_override);
  if (!limit || !item.output) return item;
  const output = cutBlocks(typeof item.output === "string" ? [{ text: item.output }] : asObjects(item.output), limit);
  if (!output) return item;
  report.lose("unseen_output");
  return { ...item, output };
}
