import { randomUUID } from "node:crypto";
import { clip } from "@opal/core";
import type { JsonObject, Report, Target } from "@opal/session/for-vendors";
import { asReminders, type Exchange, type Part, partId, type Step, textOf, textPart } from "@opal/session/for-vendors";
import { projectHash } from "./home.ts";
import { logLine } from "./log.ts";
import { ACKNOWLEDGEMENT, DROP_GUARD, DROPPED, OWN_ID, wirePart } from "./messages.ts";
import { resultParts } from "./results.ts";
import { callsOfTool } from "./tool-writing.ts";

/** Gemini deletes a session by its `lastUpdated`, after 30 days unless the user chose fewer. */
const MAX_BACKDATING_MS = 7 * 24 * 60 * 60 * 1000;
const DISPLAYED_LENGTH = 2000;
/** This `displayContent` keeps a message off the screen. */
const HIDDEN = " ";

/** How a file ends if Opal was the last to write to it. */
export const SIGNED_ENDING = '"writer":"opal"}\n';

export const metadataLine = ($set: JsonObject) => logLine({ $set, writer: "opal" });

function callRecords({ id: wholeId, tool, outcome }: Exchange, timestamp: string, report: Report): JsonObject[] {
  const calls = callsOfTool(tool);
  if (calls.length > 1) report.lose("split_call");
  if (tool.kind === "unknown") report.lose("foreign_tool");
  const { failed } = outcome;
  const referral = { failed, parts: [textPart(`${failed ? "Failed" : "Done"}, with the changes that follow.`)] };
  return calls.map((call, index) => {
    const id = partId(wholeId, index);
    const own = index === calls.length - 1 ? outcome : referral;
    return {
      id,
      ...call,
      // The result is stored only with its call. With a message of its own as well, the model might get it twice.
      result: resultParts(id, call.name, own),
      status: failed ? "error" : "success",
      timestamp,
      resultDisplay: tool.kind === "read" && !failed ? "" : clip(textOf(own.parts), DISPLAYED_LENGTH).toWellFormed(),
      renderOutputAsMarkdown: false,
    };
  });
}

function promptParts(parts: Part[]): JsonObject[] {
  return parts.map((part, at) =>
    !at && part.type === "text" && DROPPED.test(part.text) ? { text: DROP_GUARD + part.text } : wirePart(part),
  );
}

export function* sessionLines(target: Target, steps: Iterable<Step>, report: Report): Generator<string> {
  const isRecent = Date.now() - Date.parse(target.updatedAt) < MAX_BACKDATING_MS;
  const lastUpdated = isRecent ? target.updatedAt : new Date().toISOString();
  const isNew = target.after === undefined;
  if (isNew) {
    const { id: sessionId, cwd, startedAt: startTime } = target;
    yield logLine({ sessionId, projectHash: projectHash(cwd), startTime, lastUpdated, kind: "main" });
  }

  let timestamp = target.startedAt;
  const message = (type: string, content: unknown, more?: JsonObject) => ({
    id: OWN_ID + randomUUID(),
    timestamp,
    type,
    content,
    ...more,
  });
  // An answer is one message with the calls that follow it, since the API takes a call only after a user's turn.
  let answer = "";
  for (const step of steps) {
    if (answer && step.type !== "assistant" && step.type !== "tools") {
      yield logLine(message("gemini", answer));
      answer = "";
    }
    timestamp = step.origin.at;
    switch (step.type) {
      case "user":
        yield logLine(message("user", promptParts(step.parts)));
        break;
      case "context":
        yield logLine(message("user", asReminders(step.parts).map(wirePart), { displayContent: HIDDEN }));
        break;
      case "assistant":
        answer = answer ? `${answer}\n\n${step.text}` : step.text;
        break;
      case "tools": {
        const toolCalls = step.exchanges.flatMap((exchange) => callRecords(exchange, timestamp, report));
        yield logLine(message("gemini", answer, { toolCalls }));
        answer = "";
        break;
      }
      case "compaction": {
        const snapshot = message("user", [{ text: `<state_snapshot>\n${step.summary}\n</state_snapshot>` }]);
        yield logLine({ $set: { messages: [snapshot, message("gemini", ACKNOWLEDGEMENT)] } });
      }
    }
  }
  if (answer) yield logLine(message("gemini", answer));
  yield metadataLine(isNew ? { summary: target.title, lastUpdated } : { lastUpdated });
}
