import { randomUUID } from "node:crypto";
import { addUsage, clip, type EventData, OpalError, type Question, type ToolCall, type Usage } from "@opal/core";
import type { DriverEvent, StartOptions, TurnOutcome } from "./driver.ts";

const MAX_ANSWER_LENGTH = 2 ** 20;
const MAX_OUTPUT_LENGTH = 2 ** 14;
const MAX_TITLE_LENGTH = 200;

type Listener = Pick<StartOptions, "onEvent" | "onPermission" | "onQuestion">;

interface Turn {
  id: string;
  answer: string;
  /** A tool ran since the last text, so the next text starts the answer afresh. */
  superseded: boolean;
  usage: Usage;
  settle?: ((outcome: TurnOutcome) => void) | undefined;
}

const titled = (call: ToolCall): ToolCall => ({
  ...call,
  // Some programs give a command only as its title, and what is being allowed must be seen whole.
  ...(call.input === undefined && call.title.length > MAX_TITLE_LENGTH && { input: { title: call.title } }),
  title: clip(call.title.replace(/\s+/g, " "), MAX_TITLE_LENGTH),
});

function newTurn(id: string, settle?: Turn["settle"]): Turn {
  return {
    id,
    answer: "",
    superseded: false,
    usage: { inputTokens: 0, cachedInputTokens: 0, outputTokens: 0 },
    settle,
  };
}

/** What all drivers share: it ties events to their turn, gathers the answer, and gives each turn one outcome. */
export class Turns {
  readonly #listener: Listener;
  readonly #requests = new Map<unknown, AbortController>();
  #asked: Turn | undefined;
  #current: Turn | undefined;
  #exit: OpalError | undefined;
  #leftToExit = false;

  constructor(listener: Listener, exited: Promise<string>) {
    this.#listener = listener;
    void exited.then((reason) => {
      this.#exit = new OpalError("agent_failed", reason);
      this.withdrawAll();
      this.fail(this.#exit);
      this.failAsked(this.#exit);
    });
  }

  get running(): boolean {
    return this.#current !== undefined;
  }

  /** Whether the running turn has had neither text nor a tool call. */
  get isEmpty(): boolean {
    return !this.#current?.answer && !this.#current?.superseded;
  }

  /** The program is being ended for a fault. Whatever it still reports, its turns fail with the cause of its exit. */
  leaveToExit(): void {
    this.#leftToExit = true;
  }

  /** Notes a prompt that is about to be sent. */
  ask(id: string): Promise<TurnOutcome> {
    return new Promise((settle) => {
      this.#asked = newTurn(id, settle);
      if (this.#exit) this.failAsked(this.#exit);
    });
  }

  /** The agent has taken the prompt up. A turn of its own that took the prompt in ends here. */
  beginAsked(): void {
    if (!this.#asked || this.#leftToExit) return;
    if (this.#current) this.end("completed");
    [this.#current, this.#asked] = [this.#asked, undefined];
  }

  /** The agent has begun a turn that nobody asked for. */
  beginOwn(): void {
    if (this.#leftToExit) return;
    this.#current = newTurn(randomUUID());
    this.#emit({ type: "turn/start", data: { origin: "agent", text: "" } });
  }

  say(text: string, commentary = false): void {
    const turn = this.#current;
    if (!text) return;
    if (turn?.superseded) Object.assign(turn, { answer: "", superseded: false });
    if (turn && turn.answer.length <= MAX_ANSWER_LENGTH) turn.answer += text;
    this.#emit({ type: "answer/chunk", data: { text, ...(commentary && { commentary }) } });
  }

  /** A new message begins; it is set off from an earlier one of the same answer. */
  beginMessage(afterCommentary = false): void {
    if (this.#current?.answer && !this.#current.superseded) this.say("\n\n", afterCommentary);
  }

  think(text: string): void {
    if (text) this.#emit({ type: "reasoning/chunk", data: { text } });
  }

  startTool(call: ToolCall): void {
    if (this.#current) this.#current.superseded = true;
    this.#emit({ type: "tool/start", data: titled(call) });
  }

  updateTool(callId: string, status: EventData<"tool/update">["status"], output?: string | null): void {
    this.#emit({
      type: "tool/update",
      data: { callId, status, ...(output && { output: clip(output, MAX_OUTPUT_LENGTH) }) },
    });
  }

  plan(steps: EventData<"plan/update">["steps"]): void {
    this.#emit({ type: "plan/update", data: { steps } });
  }

  count(usage: Usage): void {
    if (this.#current) this.#current.usage = addUsage(this.#current.usage, usage);
  }

  /** Asks whether the call may run. `key` is the vendor's id of the request. */
  async permit(key: unknown, call: ToolCall): Promise<"allow" | "deny" | "withdrawn"> {
    const allowed = await this.#request(key, (request) =>
      this.#listener.onPermission({ ...request, call: titled(call) }),
    );
    return allowed === "withdrawn" ? allowed : allowed ? "allow" : "deny";
  }

  inquire(key: unknown, questions: Question[]): Promise<string[] | undefined | "withdrawn"> {
    return this.#request(key, async (request) => this.#listener.onQuestion?.({ ...request, questions }));
  }

  withdraw(key: unknown): void {
    this.#requests.get(key)?.abort();
  }

  withdrawAll(): void {
    for (const request of this.#requests.values()) request.abort();
  }

  end(stopReason: EventData<"turn/end">["stopReason"], backgroundCommands: string[] = []): void {
    this.#finish(({ answer, usage }) => ({
      type: "turn/end",
      data: {
        stopReason,
        answer: clip(answer, MAX_ANSWER_LENGTH),
        usage,
        ...(backgroundCommands.length > 0 && { backgroundCommands }),
      },
    }));
  }

  /** With `limited`, the vendor has refused for a usage or rate limit. */
  fail(cause: Error | string, limited = false): void {
    const error =
      cause instanceof OpalError
        ? cause
        : new OpalError(limited ? "usage_limit" : "agent_failed", OpalError.from(cause).message);
    this.#finish(({ usage }) => ({ type: "turn/error", data: { error: error.toJSON(), usage } }));
  }

  /** The prompt was never taken up. */
  failAsked(cause: Error): void {
    if (!this.#asked || (this.#leftToExit && !this.#exit)) return;
    const running = this.#current;
    [this.#current, this.#asked] = [this.#asked, undefined];
    this.fail(cause);
    this.#current = running;
  }

  async #request<Reply>(
    key: unknown,
    put: (request: { turnId: string | undefined; withdrawn: AbortSignal }) => Promise<Reply>,
  ) {
    const request = new AbortController();
    this.#requests.set(key, request);
    const reply = await put({ turnId: this.#current?.id, withdrawn: request.signal });
    this.#requests.delete(key);
    return request.signal.aborted ? "withdrawn" : reply;
  }

  #finish(outcomeOf: (turn: Turn) => TurnOutcome): void {
    const turn = this.#current;
    if (!turn || (this.#leftToExit && !this.#exit)) return;
    this.#current = undefined;
    const outcome = outcomeOf(turn);
    this.#listener.onEvent(outcome, turn.id);
    turn.settle?.(outcome);
  }

  #emit(event: DriverEvent): void {
    this.#listener.onEvent(event, this.#current?.id);
  }
}
