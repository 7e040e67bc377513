import { clip } from "@opal/core";
import { type EntryBody, type Part, textPart } from "./entries.ts";
import type { Tool } from "./tools.ts";

// Renders a conversation as plain text, for a model that did not take part in it.

/** A passage is short enough for the context budget to cut between two passages. */
const PASSAGE_LENGTH = 20_000;

const plain = (parts: Part[]) => parts.map((part) => (part.type === "text" ? part.text : "[An image]")).join("\n");

function toolText(tool: Tool): string {
  const { kind, ...input } = tool;
  return tool.kind === "shell" ? `shell: ${tool.command}` : `${kind}: ${JSON.stringify(input)}`;
}

/** Renders an entry as text. `toolLength` limits the length of each call, result and piece of context. */
export function retold(entry: EntryBody, toolLength = Infinity): string {
  switch (entry.type) {
    case "user":
      return `[Prompt] ${plain(entry.parts)}`;
    case "assistant":
      return `[Answer] ${entry.text}`;
    case "context":
      return `[Context] ${clip(plain(entry.parts), toolLength)}`;
    case "compaction":
      return `[Summary] ${entry.summary}`;
    case "call":
      return `[Call] ${clip(toolText(entry.tool), toolLength)}`;
    case "result":
      return `[${entry.outcome.failed ? "Error" : "Result"}] ${clip(plain(entry.outcome.parts), toolLength)}`;
  }
}

/**
 * Turns a subagent's transcript into context entries. In their own roles, its prompts would be taken for the user's.
 */
export function* inlined(name: string, entries: Iterable<EntryBody>): Generator<EntryBody> {
  const passage = (text: string): EntryBody => ({ type: "context", parts: [textPart(text)] });
  let text = `The transcript of the subagent ${name} begins:`;
  for (const entry of entries) {
    if (text.length > PASSAGE_LENGTH) {
      yield passage(text);
      text = `The transcript of the subagent ${name} goes on:`;
    }
    text += `\n\n${retold(entry)}`;
  }
  yield passage(`${text}\n\nThe transcript of the subagent ${name} ends.`);
}
