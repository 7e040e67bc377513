import { startAcp } from "@opal/agent-client/acp";
import type { Driver, Turns } from "@opal/agent-client/for-vendors";

interface Questions {
  questions: { id: string; prompt: string; options: { id: string; label: string }[] }[];
}

interface Plan {
  toolCallId: string;
  name?: string;
  plan: string;
}

async function ask({ questions }: Questions, key: unknown, turns: Turns): Promise<object> {
  const shown = questions.map(({ prompt, options }) => ({
    text: prompt,
    options: options.map(({ label }) => ({ label })),
  }));
  const said = await turns.inquire(key, shown);
  if (said === "withdrawn") return { outcome: "cancelled" };
  if (!said) return { outcome: "skipped" };
  const answers = questions.map(({ id, options }, at) => ({
    questionId: id,
    selectedOptionIds: options.filter(({ label }) => label === said[at]).map((option) => option.id),
  }));
  if (answers.every(({ selectedOptionIds }) => selectedOptionIds.length)) return { outcome: "answered", answers };
  // An answer can only be one of the options. Free text can reach the model only as the reason for skipping.
  const words = questions.map(({ prompt }, at) => `${prompt}\n${said[at]}`).join("\n\n");
  return { outcome: "skipped", reason: `The user answered in words:\n\n${words}` };
}

async function review({ toolCallId, name, plan }: Plan, key: unknown, turns: Turns): Promise<object> {
  const title = `Follow the plan${name ? `: ${name}` : ""}`;
  const { decision, reason } = await turns.permit(key, {
    callId: toolCallId,
    kind: "other",
    name: "plan",
    title,
    input: { plan },
  });
  return {
    outcome: { allow: "accepted", deny: "rejected", withdrawn: "cancelled" }[decision],
    ...(reason && { reason }),
  };
}

export const startCursor: Driver = (options) =>
  startAcp(
    { ...options, command: [...options.command, "acp"] },
    {
      // Cursor's "ask" answers questions and changes nothing.
      ...(options.permissions === "read-only" && { modes: ["ask"] }),
      requests: {
        "cursor/ask_question": async (params, ...rest) => ({ outcome: await ask(params as Questions, ...rest) }),
        "cursor/create_plan": async (params, ...rest) => ({ outcome: await review(params as Plan, ...rest) }),
      },
    },
  );
