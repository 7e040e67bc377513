import type { Entry, Part } from "../entries.ts";
import type { FileChange, Tool } from "../tools.ts";

/** An entry as plain text. Either field may hold the user's or a tool's text, and is not escaped yet. */
interface Passage {
  label: string;
  body: string;
}

const signed = (sign: string, text: string) => text.replace(/\n$/, "").replace(/^/gm, sign);
const inputText = (input: unknown) => (typeof input === "string" ? input : JSON.stringify(input, null, 2));

function partsText(parts: Part[]): string {
  return parts.map((part) => (part.type === "text" ? part.text : `[image, ${part.mediaType}]`)).join("\n");
}

function changeText(change: FileChange): string {
  if (change.action === "delete") return `delete ${change.path}`;
  if (change.action === "add") return `add ${change.path}\n${signed("+", change.content)}`;
  const hunks = change.hunks.flatMap((hunk) => ["@@", ...hunk]);
  return [`update ${change.path}${change.moveTo ? `, move to ${change.moveTo}` : ""}`, ...hunks].join("\n");
}

function toolText(tool: Tool): string {
  switch (tool.kind) {
    case "shell":
      return tool.cwd ? `${tool.command}\n(in ${tool.cwd})` : tool.command;
    case "write":
      return `${tool.path}\n${signed("+", tool.content)}`;
    case "edit": {
      const lines = tool.replacements.flatMap(({ before, after }) => ["@@", signed("-", before), signed("+", after)]);
      return [tool.path, ...lines].join("\n");
    }
    case "patch":
      return tool.changes.map(changeText).join("\n");
    case "plan":
      return tool.steps.map(({ status, text }) => `[${status.replace("_", " ")}] ${text}`).join("\n");
    case "mcp":
    case "unknown":
      return inputText(tool.input);
    default:
      return Object.entries(tool)
        .filter(([field, value]) => field !== "kind" && value !== undefined)
        .map(([field, value]) => `${field}: ${inputText(value)}`)
        .join("\n");
  }
}

function toolName(tool: Tool): string {
  if (tool.kind === "mcp") return `${tool.server} ${tool.name}`;
  return tool.kind === "unknown" ? tool.name : tool.kind;
}

export function passageOf(entry: Entry): Passage {
  switch (entry.type) {
    case "user":
      return { label: "User", body: partsText(entry.parts) };
    case "assistant":
      return { label: "Assistant", body: entry.text };
    case "context":
      return { label: "Context", body: partsText(entry.parts) };
    case "compaction":
      return { label: "Summary of the above", body: entry.summary };
    case "call":
      return { label: `Tool: ${toolName(entry.tool)}`, body: toolText(entry.tool) };
    case "result": {
      const { failed, exitCode, parts } = entry.outcome;
      const label = exitCode ? `Result: exit code ${exitCode}` : failed ? "Result: failed" : "Result";
      return { label, body: partsText(parts) };
    }
  }
}
