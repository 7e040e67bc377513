import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { FileChange, Report } from "@opal/session/for-vendors";
import {
  asObject,
  asObjects,
  asString,
  type Exchange,
  effective,
  isObject,
  type JsonObject,
  linesOf,
  type Part,
  textPart,
} from "@opal/session/for-vendors";
import { partOf } from "./messages.ts";
import { type Folders, namedTool } from "./tool-reading.ts";

/** A call that a script made, as the terminal UI was told of it. */
export type RecordedCall = Omit<Exchange, "id">;

function changeOf(path: string, change: JsonObject): FileChange {
  if (change.type === "add") return { action: "add", path, content: asString(change.content) ?? "" };
  if (change.type === "delete") return { action: "delete", path };
  const [, ...hunks] = (asString(change.unified_diff) ?? "").split(/^@@.*\n/m);
  const moveTo = asString(change.move_path);
  return {
    action: "update",
    path,
    hunks: hunks.map((hunk) => linesOf(hunk).filter((line) => /^[ +-]/.test(line))),
    ...(moveTo && { moveTo }),
  };
}

function mcpParts(result: JsonObject, report: Report): Part[] {
  const parts = asObjects(result.content).map((block): Part => {
    if (block.type !== "image" || typeof block.data !== "string") return partOf(block, report);
    return { type: "image", mediaType: asString(block.mimeType) ?? "", base64: block.data };
  });
  return parts.length || !result.structuredContent ? parts : [textPart(JSON.stringify(result.structuredContent))];
}

function folderOf(cwd: unknown): string | undefined {
  try {
    return fileURLToPath(String(cwd));
  } catch {
    return asString(cwd);
  }
}

/** Reads an event of a legacy or a paginated rollout. A legacy rollout has no events for commands. */
export function recordedCallOf(payload: JsonObject, folders: Folders, report: Report): RecordedCall | undefined {
  const event = isObject(payload.item) ? payload.item : payload;
  // Any other id is that of a call which the model made itself.
  if (!asString(event.id ?? event.call_id)?.startsWith("exec-")) return undefined;
  const failed = event.success === false || (event.status ?? "completed") !== "completed";
  const said = (...texts: unknown[]) => texts.flatMap((text) => (asString(text) ? [textPart(String(text))] : []));
  switch (event.type) {
    case "CommandExecution":
    case "exec_command_end": {
      const tool = namedTool("shell", { command: event.command, workdir: folderOf(event.cwd) }, folders);
      const exitCode = typeof event.exit_code === "number" ? event.exit_code : undefined;
      return { tool, outcome: { parts: said(event.aggregated_output), failed, exitCode } };
    }
    case "FileChange":
    case "patch_apply_end": {
      const changes = Object.entries(asObject(event.changes)).map(([path, change]) =>
        changeOf(resolve(folders.current, path), asObject(change)),
      );
      const made = effective(changes);
      const outcome = { parts: said(event.stdout, event.stderr), failed };
      return made && { tool: { kind: "patch", changes: made }, outcome };
    }
    case "McpToolCall":
    case "mcp_tool_call_end": {
      const { server, tool, arguments: input } = asObject(event.invocation ?? event);
      const { Ok = event.result, Err = asObject(event.error).message } = asObject(event.result);
      const parts = [...mcpParts(asObject(Ok), report), ...said(Err)];
      return {
        tool: { kind: "mcp", server: asString(server) ?? "", name: asString(tool) ?? "", input: asObject(input) },
        outcome: { parts, failed: failed || !!Err || asObject(Ok).isError === true },
      };
    }
    default:
      return undefined;
  }
}
