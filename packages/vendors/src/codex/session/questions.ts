import type { Question, Tool } from "@opal/session/for-vendors";
import {
  asObject,
  asObjects,
  asString,
  asStrings,
  type EntryBody,
  type JsonObject,
  parseObject,
  textOf,
  textPart,
} from "@opal/session/for-vendors";

function spokenText(tool: Tool): string | undefined {
  if (tool.kind !== "unknown") return undefined;
  const input = asObject(tool.input);
  if (tool.name === "send_message_to_user_async") return asString(input.message);
  if (tool.name !== "request_user_input_async") return undefined;
  const listed = ({ title, options }: JsonObject) => [asString(title), ...asStrings(options)].join("\n- ");
  return asObjects(input.questions).map(listed).join("\n\n");
}

/** Rewrites the answers as text, because Codex stores them under ids that no other agent's questions have. */
function answersText(result: string, questions: Question[]): string | undefined {
  const lines = Object.entries(asObject(parseObject(result)?.answers)).map(([id, answer]) => {
    const question = questions.find((each) => each.id === id)?.text ?? id;
    return `${question}\n${asStrings(asObject(answer).answers).join("\n")}`;
  });
  return lines.length ? `The user answered:\n\n${lines.join("\n\n")}` : undefined;
}

/** Returns a filter for the calls by which the model speaks to the user. Those that wait for no answer become text. */
export function userDialogue(): (entry: EntryBody) => EntryBody | undefined {
  const open = new Map<string, Question[] | undefined>();
  return (entry) => {
    if (entry.type === "call") {
      if (entry.tool.kind === "question") open.set(entry.id, entry.tool.questions);
      const text = spokenText(entry.tool);
      if (!text) return entry;
      open.set(entry.id, undefined);
      return { type: "assistant", text };
    }
    if (entry.type !== "result" || !open.has(entry.id)) return entry;
    const questions = open.get(entry.id);
    open.delete(entry.id);
    if (!questions) return undefined;
    const answers = answersText(textOf(entry.outcome.parts), questions);
    return answers ? { ...entry, outcome: { ...entry.outcome, parts: [textPart(answers)] } } : entry;
  };
}
