import type { Turns } from "@opal/agent-client/for-vendors";
import type { AsyncQuestion, Notification } from "./protocol.ts";

interface Conversation {
  /** Adds text to Codex's running turn, and rejects if there is none. */
  steer(text: string): Promise<unknown>;
  /** Called when a question has been dealt with. */
  onSettled(): void;
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * The questions that Codex asks without stopping its turn. It expects their answers as a new message from the user.
 * The driver keeps Opal's turn open while one is waiting, so that whoever follows the turn can answer and gets the result.
 */
export class AsyncQuestions {
  readonly #turns: Turns;
  readonly #conversation: Conversation;
  /** The ids of the items whose questions wait for a person, or whose answers are on their way to Codex. */
  readonly #waiting = new Set<string>();
  #lateAnswers: string[] = [];
  #unanswered: AsyncQuestion[] = [];
  #latestMessage = "";

  constructor(turns: Turns, conversation: Conversation) {
    this.#turns = turns;
    this.#conversation = conversation;
  }

  get areWaiting(): boolean {
    return this.#waiting.size > 0;
  }

  record({ method, params }: Notification): void {
    if (method !== "item/completed" || params.item.type !== "agentMessage") return;
    const { id, text, questions } = params.item;
    if (questions?.length) void this.#ask(id, questions);
    else this.#latestMessage = text;
  }

  /** Hands over the answers that came after Codex's turn had ended, as one message. It is empty if there are none. */
  takeLateAnswers(): string {
    return this.#lateAnswers.splice(0).join("\n\n");
  }

  /** Ends the turn's questions. Those that nobody answered are added to the turn's answer, so that its reader sees them. */
  finish(): void {
    const unanswered = this.#unanswered.map(({ title, options }) => [title, ...(options ?? [])].join("\n- "));
    const text = `This was asked and not answered:\n${unanswered.join("\n")}`;
    // An answer in JSON is meant for a program, and must stay valid.
    if (unanswered.length && !isJson(this.#latestMessage)) {
      this.#turns.beginMessage();
      this.#turns.say(text);
    }
    const waiting = [...this.#waiting];
    this.#waiting.clear();
    for (const id of waiting) this.#turns.withdraw(id);
    this.#lateAnswers = [];
    this.#unanswered = [];
    this.#latestMessage = "";
  }

  async #ask(id: string, questions: AsyncQuestion[]): Promise<void> {
    this.#waiting.add(id);
    const asked = questions.map(({ title, options }) => ({
      text: title,
      options: (options ?? []).map((label) => ({ label, description: "" })),
    }));
    // A question that could not be put to anybody counts as unanswered.
    const answers = await this.#turns.inquire(id, asked).catch(() => undefined);
    if (!this.#waiting.has(id)) return;
    if (Array.isArray(answers)) {
      const text = questions
        .map(({ title }, index) => `You asked: ${title}\nMy answer: ${answers[index]}`)
        .join("\n\n");
      await this.#conversation.steer(text).catch(() => this.#waiting.has(id) && this.#lateAnswers.push(text));
    } else {
      this.#unanswered.push(...questions);
    }
    this.#waiting.delete(id);
    this.#conversation.onSettled();
  }
}
