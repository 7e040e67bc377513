import { clip } from "@opal/core";
import { hasEnded, type Run, type Thread } from "./protocol.ts";

/** This limit is above that of a message, so that the broker says when it cuts an answer, and below that of a frame. */
const MAX_ANSWER_LENGTH = 300_000;

/** How the ids of Opal's messages begin. */
export const DELIVERY_PREFIX = "opal:";

export interface Outcome {
  kind: "answer" | "failure";
  text: string;
}

export const failure = (text: string): Outcome => ({ kind: "failure", text });

/** The turn that the message started, or the one in which T3 went on with it after a restart. */
export function runOf({ runs }: Thread, messageId: string): Run | undefined {
  let found: Run | undefined;
  for (let next = runs.find((run) => run.userMessageId === messageId); next; ) {
    found = next;
    next = runs.find((run) => run.restartContinuationOfRunId === found?.id);
  }
  return found;
}

/** Returns how a turn ended, or undefined while it is still running. */
export function outcomeOf({ turnItems }: Thread, { id, status }: Run): Outcome | undefined {
  if (!hasEnded(status)) return undefined;
  const items = turnItems.filter(({ runId }) => runId === id).sort((a, b) => a.ordinal - b.ordinal);
  if (status === "failed") {
    const cause = items.findLast((item) => item.type === "error")?.failure.message;
    return failure(cause ? `Its turn failed: ${cause}` : "Its turn failed.");
  }
  if (status !== "completed") return failure(`Its turn was ${status.replace("_", " ")}.`);
  const words = items
    .map((item) => (item.type === "assistant_message" ? item.text : item.type === "proposed_plan" ? item.markdown : ""))
    .findLast((text) => text.trim());
  if (!words) return failure("Its turn ended without a word.");
  return { kind: "answer", text: clip(words, MAX_ANSWER_LENGTH).toWellFormed() };
}

/** The vendor's own id for the session behind the conversation. */
export function sessionOf({ thread, providerThreads }: Thread): string | undefined {
  return providerThreads.find(({ id }) => id === thread.activeProviderThreadId)?.nativeThreadRef?.nativeId ?? undefined;
}
