import type { brokerOperations } from "@opal/client";
import { clip, type OpalEvent, type OutputOf } from "@opal/core";
import { z } from "zod";

const MAX_TEXT_LENGTH = 4000;

const line = z.object({
  seq: z.int(),
  at: z.string(),
  kind: z.enum(["prompt", "answer", "reasoning", "tool", "result", "note", "error"]),
  text: z.string(),
  chunk: z.boolean().optional().describe("The line continues the previous chunk of the same kind"),
  callId: z.string().optional().describe("Joins a result to its tool"),
  status: z.enum(["running", "completed", "failed"]).optional(),
});
export type Line = z.infer<typeof line>;

/** A page of an agent's output. The bridge's events and the broker's journal are both converted to this form. */
export const outputPage = z.object({ lines: z.array(line), next: z.int(), more: z.boolean() });

type Content = Omit<Line, "seq" | "at">;

const note = (text: string): Content => ({ kind: "note", text: clip(text, MAX_TEXT_LENGTH) });

const DECIDED_BY = {
  client: "",
  policy: " by its policy",
  deadline: ", as nobody answered",
  withdrawal: ": withdrawn",
};
const APPROVALS = { once: "Allowed", session: "Allowed for this session", always: "Allowed from now on" };
const STEP_MARKS = { pending: "○", in_progress: "◐", completed: "●" };

function contentOf({ type, data }: OpalEvent): Content | undefined {
  switch (type) {
    case "turn/start":
    case "turn/steer":
      return { kind: "prompt", text: clip(data.text, MAX_TEXT_LENGTH) };
    case "answer/chunk":
      return { kind: "answer", text: data.text, chunk: true };
    case "reasoning/chunk":
      return { kind: "reasoning", text: data.text, chunk: true };
    case "tool/start":
      return { kind: "tool", text: data.title, callId: data.callId, status: "running" };
    case "tool/update":
      return {
        kind: "result",
        text: clip(data.output ?? "", MAX_TEXT_LENGTH),
        callId: data.callId,
        status: data.status,
      };
    case "plan/update":
      return note(data.steps.map(({ text, status }) => `${STEP_MARKS[status]} ${text}`).join("\n"));
    case "permission/result":
      if (data.decision === "deny") return note(`Denied${DECIDED_BY[data.by]}${data.reason ? `: ${data.reason}` : ""}`);
      return data.by === "policy" ? undefined : note(APPROVALS[data.scope ?? "once"]);
    case "turn/retry": {
      const count =
        data.attempt === undefined ? "" : ` (${data.attempt}${data.maxAttempts ? ` of ${data.maxAttempts}` : ""})`;
      return note(`Retrying${data.delayMs ? ` in ${Math.ceil(data.delayMs / 1000)} s` : ""}${count}: ${data.reason}`);
    }
    case "agent/notice":
      return note(data.text);
    case "question/result":
      return note(data.answers ? `Answered: ${data.answers.join("; ")}` : `Not answered${DECIDED_BY[data.by]}`);
    case "agent/switch":
      return note(`Moved from ${data.from} to ${data.to}${data.reason ? `: ${data.reason}` : ""}`);
    case "agent/exit":
      return note(`Its program ended. ${data.reason}`);
    case "turn/end":
      return note(data.stopReason === "completed" ? "Turn ended" : `Turn ended: ${data.stopReason.replace("_", " ")}`);
    case "turn/error":
      return { kind: "error", text: data.error.message };
    default:
      return undefined;
  }
}

export const linesOfEvents = (events: OpalEvent[]): Line[] =>
  events.flatMap((event) => {
    const content = contentOf(event);
    return content ? { seq: event.seq, at: event.at, ...content } : [];
  });

export const linesOfJournal = (entries: OutputOf<typeof brokerOperations.journal>["entries"]): Line[] =>
  entries.map(({ seq, at, type, text }) => {
    const contents: Record<typeof type, Content> = {
      turn_started: { kind: "prompt", text },
      turn_ended: text.trim() ? { kind: "answer", text } : note("Turn ended"),
      permission_requested: note(`Asked for permission: ${text}`),
      file_written: { kind: "tool", text: `Wrote ${text}`, status: "completed" },
    };
    return { seq, at, ...contents[type] };
  });
