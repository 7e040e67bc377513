import { randomUUID } from "node:crypto";
import { jsonLine } from "@opal/core";
import type { JsonObject, Report, Target } from "@opal/session/for-vendors";
import {
  asReminders,
  type Exchange,
  type Outcome,
  partId,
  type Step,
  textOf,
  textPart,
} from "@opal/session/for-vendors";
import { blockOf } from "./blocks.ts";
import { callsOfTool } from "./tool-writing.ts";

// Naming a real model would switch the resumed session to it.
const MODEL = "<synthetic>";
const USAGE = { input_tokens: 0, output_tokens: 0, cache_creation_input_tokens: 0, cache_read_input_tokens: 0 };

function resultContent({ parts, exitCode }: Outcome): string | JsonObject[] {
  const status = exitCode && !textOf(parts).startsWith("Exit code") ? [textPart(`Exit code ${exitCode}`)] : [];
  const all = [...status, ...parts];
  return all.some(({ type }) => type === "image") ? all.map(blockOf) : textOf(all);
}

/** Where one call becomes several, the last has the result and the others refer to it. */
function blocksOfExchange({ id, tool, outcome }: Exchange, report: Report) {
  const calls = callsOfTool(tool);
  if (calls.length > 1) report.lose("split_call");
  if (tool.kind === "unknown") report.lose("foreign_tool");
  // The API refuses an error that is empty or holds an image.
  const is_error = outcome.failed && outcome.parts.every(({ type }) => type === "text");
  const status = outcome.failed ? "Failed" : "Done";
  return calls.map((call, index) => {
    const content = index === calls.length - 1 ? resultContent(outcome) : `${status}, with the changes that follow.`;
    return {
      call: { type: "tool_use", id: partId(id, index), ...call },
      // The row gets no `toolUseResult`, because the terminal UI crashes unless that has the exact shape for its tool.
      result: {
        type: "tool_result",
        tool_use_id: partId(id, index),
        content: content || (is_error ? status : ""),
        is_error,
      },
    };
  });
}

export function* transcriptLines(target: Target, steps: Iterable<Step>, report: Report): Generator<string> {
  const { id: sessionId, cwd } = target;
  let leaf = target.after || null;
  let timestamp = target.startedAt;
  let answerId: string | undefined;

  function row(fields: JsonObject): string {
    const parentUuid = leaf;
    leaf = randomUUID();
    // With no `entrypoint` of its own, a session leaves the picker after one `claude -p`.
    return jsonLine({
      parentUuid,
      isSidechain: false,
      ...fields,
      uuid: leaf,
      timestamp,
      userType: "external",
      entrypoint: "opal",
      cwd,
      sessionId,
    });
  }

  function user(content: unknown, flags?: JsonObject): string {
    answerId = undefined;
    return row({ type: "user", message: { role: "user", content }, ...flags });
  }

  function assistant(block: JsonObject, stop_reason: string): string {
    // Rows of one answer must share an id, or Claude Code replaces the first result with an error.
    answerId ??= `msg_${randomUUID().replaceAll("-", "")}`;
    const envelope = { id: answerId, type: "message", role: "assistant", model: MODEL };
    return row({
      type: "assistant",
      message: { ...envelope, content: [block], stop_reason, stop_sequence: null, usage: USAGE },
    });
  }

  for (const step of steps) {
    timestamp = step.origin.at;
    switch (step.type) {
      case "user":
        yield user(
          step.parts.length === 1 && step.parts[0]?.type === "text" ? step.parts[0].text : step.parts.map(blockOf),
        );
        break;
      case "context":
        yield user(asReminders(step.parts).map(blockOf), { isMeta: true });
        break;
      case "assistant":
        yield assistant({ type: "text", text: step.text }, "end_turn");
        break;
      case "tools": {
        const blocks = step.exchanges.flatMap((exchange) => blocksOfExchange(exchange, report));
        for (const { call } of blocks) yield assistant(call, "tool_use");
        for (const { result } of blocks) yield user([result]);
        break;
      }
      case "compaction":
        yield row({
          parentUuid: null,
          logicalParentUuid: leaf,
          type: "system",
          subtype: "compact_boundary",
          content: "Conversation compacted",
          level: "info",
          compactMetadata: { trigger: "auto", preTokens: 0 },
        });
        yield user(step.summary, { isCompactSummary: true, isVisibleInTranscriptOnly: true });
    }
  }
  yield jsonLine({ type: "last-prompt", leafUuid: leaf, sessionId });
  // The title comes last, because the picker reads only the two ends of a file.
  if (target.after === undefined) yield jsonLine({ type: "custom-title", customTitle: target.title, sessionId });
}
