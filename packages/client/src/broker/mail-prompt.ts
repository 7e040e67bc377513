import { quoted } from "@opal/core";
import type { Message } from "./mail-operations.ts";

const KINDS: Record<Message["kind"], string> = {
  message: "Message",
  request: "Request",
  answer: "Answer",
  failure: "No answer",
  notice: "Notice",
  handoff: "Handoff",
};

/** The heading of a message. Its names, ids and labels were validated on arrival, so it holds no free text. */
function headingOf({ id, kind, from, subagent, inReplyTo }: Message): string {
  const sender = subagent ? `${from.name}'s subagent ${subagent}` : from.name;
  return `[Opal] ${KINDS[kind]} from ${sender} (id ${id})${inReplyTo ? `, to your message ${inReplyTo}` : ""}:`;
}

/** A message for a model or a person to read. Its text is quoted, so it cannot pass for a heading. */
export function renderMessage(message: Message): string {
  const reason = message.reason ? ["It comes from another project, for this reason:", quoted(message.reason)] : [];
  return [headingOf(message), quoted(message.body), ...reason].join("\n");
}

/** Mail for a model: as the prompt of a `turn`, with at most one request in it, or as an `aside` in a turn that is about something else. */
export function mailPrompt(messages: Message[], use: "turn" | "aside" = "turn"): string {
  const request = messages.find(({ kind }) => kind === "request");
  const answering =
    use === "turn"
      ? `Your final message in this turn goes back to ${request?.from.name} as the answer.`
      : "Answer a request with opal_send and inReplyTo.";
  const guidance = request ? answering : "No reply is expected. Act on it if you need to, and send no acknowledgement.";
  return [...messages.map(renderMessage), `[Opal] ${guidance}`].join("\n\n");
}
