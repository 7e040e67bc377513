import type { Report } from "@opal/session/for-vendors";
import {
  asCount,
  asObject,
  asString,
  type EntryBody,
  type JsonObject,
  type Outcome,
  type Part,
  reminderText,
  textOf,
  textPart,
} from "@opal/session/for-vendors";
import { attachmentEntries } from "./attachments.ts";
import { blocksOf, partOf } from "./blocks.ts";
import { toolOfCall } from "./tool-reading.ts";

/**
 * Begins a long result of which the model got only a preview. Opal leaves the file with the rest unread, as the model
 * did.
 */
const SPILL_NOTICE = "<persisted-output>\n";
/** Matches the texts that Claude Code itself writes in the user's role. */
const NOTICE =
  /^(<(command-name|local-command-\w+|bash-(input|stdout|stderr)|task-notification|teammate-message|ide_\w+|user-prompt-submit-hook)[ >]|\[Request interrupted by user)/;

function outcomeOf(block: JsonObject, row: JsonObject, report: Report): Outcome {
  const parts = blocksOf(block.content).map((each) => partOf(each, report));
  if (parts[0]?.type === "text" && parts[0].text.startsWith(SPILL_NOTICE)) report.lose("spilled_result");
  const failed = block.is_error === true;
  const details = asObject(row.toolUseResult);
  return {
    parts,
    failed,
    exitCode: failed ? asCount(/^Exit code (\d+)/.exec(textOf(parts))?.[1]) : undefined,
    original: asString(details.originalFile ?? details.originalFileContents),
  };
}

/** A skill or a custom command, as the user typed it. Its expansion follows in a row of its own. */
function typedCommand(text: string): string | undefined {
  if (!text.startsWith("<command-message>")) return undefined;
  const tagged = (tag: string) => new RegExp(`<${tag}>(.*?)</${tag}>`, "s").exec(text)?.[1] ?? "";
  return `${tagged("command-name")} ${tagged("command-args")}`.trim();
}

function userEntries(row: JsonObject, blocks: JsonObject[], report: Report): EntryBody[] {
  const entries: EntryBody[] = [];
  const add = (type: "user" | "context", part: Part) => {
    const last = entries.at(-1);
    if (last?.type === type) last.parts.push(part);
    else entries.push({ type, parts: [part] });
  };
  for (const block of blocks) {
    if (block.type === "tool_result") {
      entries.push({
        type: "result",
        id: asString(block.tool_use_id) ?? "",
        outcome: outcomeOf(block, row, report),
      });
      continue;
    }
    const part = partOf(block, report);
    const text = part.type === "text" ? part.text : "";
    const reminder = reminderText(text);
    const command = typedCommand(text);
    if (reminder !== undefined) add("context", textPart(reminder));
    else if (row.isMeta || NOTICE.test(text)) add("context", part);
    else add("user", command ? textPart(command) : part);
  }
  return entries;
}

function assistantEntries(row: JsonObject, block: JsonObject, report: Report): EntryBody[] {
  const type = asString(block.type) ?? "";
  if (type === "text") return [{ type: "assistant", text: asString(block.text) ?? "" }];
  // A type with a prefix is a tool that the API runs itself, whose result is in the same message.
  if (type.endsWith("tool_use")) {
    return [{ type: "call", id: asString(block.id) ?? "", tool: toolOfCall(asString(block.name) ?? "", block.input) }];
  }
  if (type.endsWith("tool_result")) {
    return [{ type: "result", id: asString(block.tool_use_id) ?? "", outcome: outcomeOf(block, row, report) }];
  }
  report.lose(type.endsWith("thinking") ? "thinking" : "unsupported_content");
  return [];
}

/** What one row tells the model. */
export function entriesOfRow(row: JsonObject, report: Report): EntryBody[] {
  if (row.type === "attachment") return attachmentEntries(row, report);
  const { content, model } = asObject(row.message);
  const blocks = blocksOf(content);
  if (row.isCompactSummary)
    return [{ type: "compaction", summary: textOf(blocks.map((each) => partOf(each, report))) }];
  if (row.type === "user") return userEntries(row, blocks, report);
  // These rows are Claude Code's own words in the model's role, such as the notice of a usage limit.
  if (row.isApiErrorMessage || (model === "<synthetic>" && blocks[0]?.text === "No response requested.")) {
    report.lose("agent_notice");
    return [];
  }
  return blocks.flatMap((block) => assistantEntries(row, block, report));
}
