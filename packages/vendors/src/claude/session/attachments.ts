import type { Report } from "@opal/session/for-vendors";
import {
  asObject,
  asObjects,
  asString,
  asStrings,
  type EntryBody,
  type JsonObject,
  type Part,
  reminderText,
  textPart,
} from "@opal/session/for-vendors";
import { blocksOf, partOf } from "./blocks.ts";

/** Claude Code records all of the user's selection in an editor, and sends its model this many characters. */
const SELECTION_LENGTH = 2000;
/** The hook events whose output the model sees. The output of any other hook is shown only to the user. */
const HOOKS_THAT_TELL_THE_MODEL = /^(SessionStart|UserPromptSubmit|UserPromptExpansion)\b/;

function titled(title: string, subject: unknown, body: unknown): Part[] {
  const text = asString(body) ?? asStrings(body).join("\n");
  return text ? [textPart(`${title} ${asString(subject) ?? "(unnamed)"}:\n${text}`)] : [];
}

function selection({ filename, content }: JsonObject): Part[] {
  const text = asString(content) ?? "";
  const sent = text.length > SELECTION_LENGTH ? `${text.slice(0, SELECTION_LENGTH)}\n... (truncated)` : text;
  return titled("The user's selection in", filename, sent);
}

function attachedFile({ filename, content }: JsonObject): Part[] {
  const file = asObject(asObject(content).file);
  if (asObject(content).type !== "image") return titled("The file", filename, file.content);
  return [{ type: "image", mediaType: asString(file.type) ?? "", base64: asString(file.base64) ?? "" }];
}

/**
 * The attachments that belong to the conversation. The others describe Claude Code itself (its tools, skills,
 * modes and model), and would mislead another agent.
 */
const CARRIED = new Map<unknown, (attachment: JsonObject) => Part[]>([
  ["file", attachedFile],
  ["directory", ({ path, content }) => titled("The folder", path, content)],
  ["edited_text_file", ({ filename, snippet }) => titled("Changes made meanwhile to", filename, snippet)],
  ["selected_lines_in_ide", selection],
  ["opened_file_in_ide", ({ filename }) => titled("Opened in", "the user's editor", filename)],
  ["compact_file_reference", ({ filename }) => titled("Read before", "the summary", filename)],
  ["nested_memory", ({ path, content }) => titled("The instructions in", path, asObject(content).content)],
  ["plan_file_reference", ({ planFilePath, planContent }) => titled("The plan in", planFilePath, planContent)],
  [
    "invoked_skills",
    ({ skills }) => asObjects(skills).flatMap(({ name, content }) => titled("The skill", name, content)),
  ],
  [
    "mcp_resource",
    ({ uri, content }) =>
      asObjects(asObject(content).contents).flatMap(({ text }) => titled("The resource", uri, text)),
  ],
  ["hook_success", ({ hookName, content }) => titled("From the hook", hookName, content)],
  ["hook_additional_context", ({ hookName, content }) => titled("From the hook", hookName, content)],
  [
    "hook_blocking_error",
    ({ hookName, blockingError }) => titled("From the hook", hookName, asObject(blockingError).blockingError),
  ],
]);

export function attachmentEntries(row: JsonObject, report: Report): EntryBody[] {
  const attachment = asObject(row.attachment);
  // A queued command is what the user typed, or a background task reported, while the model was at work.
  if (attachment.type === "queued_command") {
    const typed = (attachment.commandMode ?? "prompt") === "prompt" && !attachment.isMeta;
    return [
      { type: typed ? "user" : "context", parts: blocksOf(attachment.prompt).map((each) => partOf(each, report)) },
    ];
  }
  const hookEvent = asString(attachment.hookEvent ?? attachment.hookName) ?? "";
  if (attachment.type === "hook_success" && !HOOKS_THAT_TELL_THE_MODEL.test(hookEvent)) {
    report.lose(attachment.content ? "unseen_output" : "agent_context");
    return [];
  }
  const carry = CARRIED.get(attachment.type);
  let parts = carry?.(attachment) ?? [];
  // Recent versions also record the text that they sent, which serves where the fields have changed.
  if (carry && !parts.length) {
    const sent = asStrings(asObjects(row.rendered).map(({ content }) => content));
    parts = sent.map((text) => textPart(reminderText(text) ?? text));
  }
  if (parts.length) return [{ type: "context", parts }];
  report.lose("agent_context");
  return [];
}
