import type { Tool } from "@opal/session/for-vendors";
import { type Part, textOf } from "@opal/session/for-vendors";
import type { Folders } from "./tool-reading.ts";

// Codex's events tell the terminal all that a script's calls were given and all that they returned.
// The model knows only the script that it wrote and what that script printed.

const WORD = /[\p{L}\p{N}]+/gu;

function valuesIn(value: unknown): string[] {
  if (typeof value === "object" && value) return Object.values(value).flatMap(valuesIn);
  return typeof value === "string" || typeof value === "number" ? [String(value)] : [];
}

/** The texts that a script passed to a tool. */
function argumentsOf(tool: Tool): string[] {
  if (tool.kind === "patch") return tool.changes.flatMap(({ action: _, ...change }) => valuesIn(change));
  if (tool.kind === "mcp") return [...Object.keys(tool.input), ...valuesIn(tool.input)];
  // The numbers of a `read` are worked out from its command, and so are not spelled in the script.
  if (tool.kind === "read") return [tool.path];
  const { kind: _, ...fields } = tool;
  return valuesIn(fields);
}

/** Whether the script printed all of this output, as it is or inside JSON. */
export function wasPrinted(output: Part[], printed: Part[]): boolean {
  const text = textOf(printed);
  return output.every((part) => {
    if (part.type === "image") return printed.some((each) => each.type === "image" && each.base64 === part.base64);
    const whole = part.text.trim();
    return text.includes(whole) || text.includes(JSON.stringify(whole).slice(1, -1));
  });
}

/**
 * Whether every word of a call's arguments is in the script or in what it printed.
 * A script may build one call from the unprinted output of another.
 */
export function wasSpelledOut(tool: Tool, script: string, printed: Part[], { project, current }: Folders): boolean {
  const known = [script, project, current, textOf(printed)].join("\n");
  const words = new Set(argumentsOf(tool).join("\n").match(WORD));
  return [...words].every((word) => known.includes(word));
}
