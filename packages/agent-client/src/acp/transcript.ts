import type * as acp from "@agentclientprotocol/sdk";
import type { ToolCall, ToolKind } from "@opal/core";
import type { Turns } from "../turns.ts";

const KINDS: Partial<Record<acp.ToolKind, ToolKind>> = {
  read: "read",
  edit: "edit",
  delete: "edit",
  move: "edit",
  search: "search",
  execute: "execute",
  fetch: "fetch",
};

export function toolCall(update: acp.ToolCallUpdate): ToolCall {
  const { toolCallId, name, kind, title, rawInput, content, locations } = update;
  const diffs = content?.filter((part) => part.type === "diff");
  const paths = new Set((diffs?.length ? diffs : locations)?.map(({ path }) => path));
  return {
    callId: toolCallId,
    kind: (kind && KINDS[kind]) ?? "other",
    name: name ?? kind ?? "tool",
    title: title ?? name ?? toolCallId,
    input: rawInput ?? (diffs?.length ? { diffs } : undefined),
    ...(kind && KINDS[kind] === "edit" && paths.size > 0 && { paths: [...paths] }),
  };
}

const textOf = (block: acp.ContentBlock) => (block.type === "text" ? block.text : "");

export function outputOf({ content }: acp.ToolCallUpdate): string | undefined {
  return content?.flatMap((part) => (part.type === "content" ? textOf(part.content) : [])).join("\n");
}

function recordProgress(turns: Turns, update: acp.ToolCallUpdate): void {
  const { toolCallId, status } = update;
  turns.updateTool(toolCallId, status === "completed" || status === "failed" ? status : "running", outputOf(update));
}

/** Turns one of an ACP agent's updates into events. */
export function record(turns: Turns, update: acp.SessionUpdate): void {
  switch (update.sessionUpdate) {
    case "agent_message_chunk":
      return turns.say(textOf(update.content));
    case "agent_thought_chunk":
      return turns.think(textOf(update.content));
    case "tool_call":
      turns.startTool(toolCall(update));
      if (update.status === "completed" || update.status === "failed") recordProgress(turns, update);
      return;
    case "tool_call_update":
      return recordProgress(turns, update);
    case "plan":
      return turns.plan(update.entries.map(({ content, status }) => ({ text: content, status })));
  }
}
