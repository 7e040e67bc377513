import { clip, type EventData, type OpalEvent, type ToolCall } from "@opal/core";

const MAX_DETAIL_LENGTH = 1800;

const STOP_REASONS = { completed: "end_turn", interrupted: "cancelled", max_tokens: "max_tokens", refusal: "refusal" };

/** Finds a tool call by its own id, or by the id of its permission request. */
export type CallLookup = (id: string) => ToolCall | undefined;

/** Builds the response that ACP gives to a prompt. */
export function responseOf({ stopReason, usage }: EventData<"turn/end">) {
  return { stopReason: STOP_REASONS[stopReason], usage };
}

const acpCall = (call: ToolCall | undefined) =>
  call ? { toolCallId: call.callId, title: call.title, kind: call.kind, rawInput: call.input } : null;

const textBlock = (text: string) => ({ type: "text", text });

const detailOf = (text = "") => clip(text, MAX_DETAIL_LENGTH);

/** Translates an Opal event into exactly one event of Convertigo's bridge, so that the indexes have no gaps. */
export function translate(
  event: OpalEvent,
  { provider, sessionId }: { provider: string; sessionId: string },
  findCall: CallLookup,
): { type: string; data: object } {
  const codex = provider === "codex";
  const as = (type: string, data: object) => ({ type, data });
  const asUpdate = (type: string, data: object, sessionUpdate: string, update: object) =>
    as(type, codex ? data : { ...data, sessionId, update: { sessionUpdate, ...update } });
  const turn = { requestId: event.turnId, ...(codex && { threadId: sessionId }) };
  const { type, data } = event;
  switch (type) {
    case "agent/start":
      return codex
        ? as("session/update", { sessionId: data.sessionId, threadId: data.sessionId })
        : as("acp/session", { sessionId: data.sessionId });
    case "agent/exit": {
      const [, code] = /exit(?:ed with)? code (\d+)/.exec(data.reason) ?? [];
      return as("system/exit", { exitCode: code ? Number(code) : null, ...data });
    }
    case "turn/start":
      return as(type, { ...turn, textLength: data.text.length });
    case "turn/end":
      return as(type, { ...turn, result: responseOf(data) });
    case "turn/error":
      return as(type, { ...turn, error: data.error, message: data.error.message });
    case "turn/steer":
      return as("user/chunk", data);
    case "answer/chunk": {
      const phase = codex && { phase: data.commentary ? "commentary" : "final_answer" };
      return asUpdate(type, { text: data.text, ...phase }, "agent_message_chunk", { content: textBlock(data.text) });
    }
    case "reasoning/chunk":
      return asUpdate(type, data, "agent_thought_chunk", { content: textBlock(data.text) });
    case "tool/start": {
      const { callId, title, name: toolName, input } = data;
      const status = "in_progress";
      if (codex) return as(type, { callId, title, status, toolName, detail: detailOf(JSON.stringify(input)) });
      return asUpdate(type, { toolCallId: callId, title, status }, "tool_call", { ...acpCall(data), status });
    }
    case "tool/update": {
      const { callId, output } = data;
      const { title = "", name: toolName = "" } = findCall(callId) ?? {};
      const status = data.status === "running" ? "in_progress" : data.status;
      if (codex) return as(type, { callId, title, status, toolName, detail: detailOf(output) });
      const fields = { toolCallId: callId, title, status };
      const content = output ? [{ type: "content", content: textBlock(output) }] : [];
      return asUpdate(type, fields, "tool_call_update", { ...fields, content });
    }
    case "plan/update":
      return codex
        ? as(type, { plan: data.steps.map(({ text, status }) => ({ step: text, status })) })
        : asUpdate(type, {}, "plan", { entries: data.steps.map(({ text, status }) => ({ content: text, status })) });
    case "permission/request": {
      const { requestId, deadlineAt } = data;
      if (deadlineAt) return as(type, { requestId, toolCall: acpCall(data), deadline: Date.parse(deadlineAt) });
      // The policy decides this request, so the event is only informational.
      return as(codex ? "codex/request_from_server" : "acp/request_from_agent", {
        id: requestId,
        params: { toolCall: acpCall(data) },
      });
    }
    case "permission/result": {
      const about = { requestId: data.requestId, by: data.by, toolCall: acpCall(findCall(data.requestId)) };
      return data.decision === "allow"
        ? as("permission/selected", { ...about, optionId: "allow_once" })
        : as("permission/cancelled", about);
    }
    default:
      return as(type, data);
  }
}
