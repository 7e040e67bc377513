// Reads a child's log for the problems that a task's result reports: denied calls and a lost conversation.
import type { Assignment } from "@opal/client";
import { clip, type EventData } from "@opal/core";
import type { Resident } from "../agents/resident.ts";
import type { Bridge } from "../context.ts";

const MAX_DENIED = 50;
const MAX_TEXT_LENGTH = 1000;
const MAX_INPUT_LENGTH = 4000;

/** Shortens a call's input, which can contain a whole file that the owner would otherwise have to read. */
function shortInput({ input, title, paths }: EventData<"permission/request">): unknown {
  const json = JSON.stringify(input ?? { title, paths }, (_key, value) =>
    typeof value === "string" ? clip(value, MAX_TEXT_LENGTH) : value,
  );
  return json.length > MAX_INPUT_LENGTH ? clip(json, MAX_INPUT_LENGTH) : JSON.parse(json);
}

export function problemsOf({ store }: Bridge, task: Assignment, child: Resident) {
  const requests = new Map<string, EventData<"permission/request">>();
  const denied: NonNullable<Assignment["denied"]> = [];
  let denials = 0;
  let hasConversation = task.round > 1;
  let lostConversation = false;
  for (let cursor = 0; ; ) {
    const page = store.events.read(child.record.key, cursor, 1000, 2 ** 20);
    if (!page.length) break;
    for (const { seq, type, data } of page) {
      cursor = seq;
      if (type === "agent/start" && !data.resumed && hasConversation) lostConversation = true;
      if (type === "answer/chunk" || type === "tool/start") hasConversation = true;
      if (type === "permission/request") requests.set(data.requestId, data);
      if (type !== "permission/result") continue;
      const request = requests.get(data.requestId);
      requests.delete(data.requestId);
      // A request that the child withdrew does not count as denied.
      if (request && data.decision === "deny" && data.by !== "withdrawal" && ++denials <= MAX_DENIED)
        denied.push({ tool: clip(request.name, 200), input: shortInput(request) });
    }
  }
  const warnings = [
    ...(denials > MAX_DENIED ? [`${denials} of its calls were denied. Only the first ${MAX_DENIED} are listed.`] : []),
    ...(lostConversation
      ? [
          "Its child went on without its earlier conversation, which could not be resumed, and was given the mission again.",
        ]
      : []),
  ];
  return { denied, warnings };
}
