import type { Report } from "@opal/session/for-vendors";
import { asObjects, asString, type EntryBody, type JsonObject, textOf, textPart } from "@opal/session/for-vendors";
import { entriesOfItem } from "./items.ts";
import type { Folders } from "./tool-reading.ts";

const SUMMARY_OPENING = "Another language model started to solve this problem";

/**
 * Reads a `compacted` line as a compaction followed by what it kept. Returns no entries if the summary cannot be read.
 */
export function compactionEntries(
  payload: JsonObject,
  position: number,
  folders: Folders,
  report: Report,
): EntryBody[] {
  const items = asObjects(payload.replacement_history);
  const kept = items.flatMap((item) => entriesOfItem(item, position, folders, report));
  const said = (entry: EntryBody) => (entry.type === "user" || entry.type === "context" ? textOf(entry.parts) : "");
  const summary =
    asString(payload.message)?.trim() || kept.map(said).findLast((text) => text.startsWith(SUMMARY_OPENING));
  if (!summary) {
    // OpenAI's servers encrypt their summaries. The summarised history is still in the file, and is used instead.
    report.lose("encrypted_summary");
    return [];
  }
  const rest = kept.filter((entry) => !said(entry).includes(summary.trim()));
  // Codex puts earlier prompts before its summary. After it, they would read as new requests.
  const asEarlier = (entry: EntryBody): EntryBody =>
    entry.type === "user"
      ? { type: "context", parts: [textPart("Before that summary, the user wrote:"), ...entry.parts] }
      : entry;
  return [{ type: "compaction", summary }, ...rest.map(asEarlier)];
}
