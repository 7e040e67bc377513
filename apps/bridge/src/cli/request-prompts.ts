import { askLine, confirm, isInteractive, note } from "@opal/cli";
import type { BridgeClient } from "@opal/client";
import { type EventBody, type Identity, OpalError, type Question } from "@opal/core";
import pLimit from "p-limit";

type Request = EventBody<"permission/request" | "question/request">;

async function askQuestion({ text, options }: Question, signal: AbortSignal): Promise<string> {
  const choices = options.map(
    ({ label, description }, index) => `  ${index + 1}. ${label}${description ? `: ${description}` : ""}`,
  );
  note([text, ...choices].join("\n"));
  const answer = await askLine(options.length ? "A number, or your own answer: " : "Your answer: ", signal);
  return options[Number(answer) - 1]?.label ?? answer;
}

/**
 * Shows an agent's permission requests and questions to the person at the terminal, one at a time.
 * Without a terminal, the requests are left for another command to answer, or refused if `refuseUnattended` is set.
 */
export function createRequestPrompts(bridge: BridgeClient, { id: agent, name }: Identity, refuseUnattended: boolean) {
  const open = new Map<string, AbortController>();
  const oneAtATime = pLimit(1);

  async function askUser({ type, data }: Request, signal: AbortSignal): Promise<unknown> {
    const { requestId } = data;
    if (type === "question/request") {
      const answers: string[] = [];
      for (const question of data.questions) if (!signal.aborted) answers.push(await askQuestion(question, signal));
      return (
        signal.aborted ||
        bridge.call("answerQuestion", { agent, requestId, answers: answers.every(Boolean) ? answers : [] })
      );
    }
    if (!isInteractive())
      note(`Denied, as there is no terminal to ask in: ${data.title}\n--permissions allow would let it run.`);
    // The title was cut to one line, so show the whole input that the person is about to allow.
    else if (data.title.endsWith("…")) note(JSON.stringify(data.input, null, 2) ?? "");
    const decision = (await confirm(`Allow ${name}: ${data.title}?`, signal)) ? "allow" : "deny";
    return signal.aborted || bridge.call("answerPermission", { agent, requestId, decision });
  }

  return {
    add(request: Request): void {
      const { type, data } = request;
      if (!isInteractive() && !refuseUnattended) {
        return note(
          type === "permission/request"
            ? `${name} waits for permission: ${data.title}\n  opal agent approve ${name} ${data.requestId} [--deny]`
            : `${name} has a question: ${data.questions.map(({ text }) => text).join(" ")}\n  opal agent answer ${name} -- ANSWER...`,
        );
      }
      const settled = new AbortController();
      open.set(data.requestId, settled);
      oneAtATime(() => settled.signal.aborted || askUser(request, settled.signal)).catch((error) =>
        note(OpalError.from(error).message),
      );
    },
    settle: (requestId: string) => open.get(requestId)?.abort(),
  };
}
