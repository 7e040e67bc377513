import type { Turns } from "@opal/agent-client/for-vendors";
import type { Question } from "@opal/core";
import type { PermissionQuery } from "./protocol.ts";
import { toolCall } from "./transcript.ts";

// Both functions return the reply in Claude Code's format, or undefined if the request was withdrawn.

export async function answerPermission(turns: Turns, key: string, { tool_use_id, tool_name, input }: PermissionQuery) {
  const { decision } = await turns.permit(key, toolCall(tool_use_id, tool_name, input));
  if (decision === "withdrawn") return undefined;
  return decision === "allow"
    ? { behavior: "allow", updatedInput: input }
    : { behavior: "deny", message: "Permission was denied." };
}

/** A question comes as a request to use a tool, and the answers go back as that tool's input. */
export async function answerQuestions(turns: Turns, key: string, { input }: PermissionQuery) {
  const asked = input.questions as { question: string; options: Question["options"] }[];
  const questions = asked.map(({ question, options }) => ({
    text: question,
    options: options.map(({ label, description }) => ({ label, description })),
  }));
  const given = await turns.inquire(key, questions);
  if (given === "withdrawn") return undefined;
  if (!given) return { behavior: "deny", message: "Nobody answered. Go on by your own judgement." };
  const answers = Object.fromEntries(asked.map(({ question }, index) => [question, given[index]]));
  return { behavior: "allow", updatedInput: { ...input, answers } };
}
