import { randomUUID } from "node:crypto";
import type { PermissionRequest, QuestionRequest } from "@opal/agent-client";
import { type EventBody, type EventData, OpalError, type PermissionPolicy, setDeadline } from "@opal/core";
import { controlsOpal, type Place } from "./opal-control.ts";

type Decider = EventData<"permission/result">["by"];
type Decision = EventData<"permission/result">["decision"];

type Open =
  | { kind: "permission"; title: string; controlsOpal?: true; settle(decision: Decision, by: Decider): void }
  | { kind: "question"; title: string; count: number; settle(answers: string[] | undefined, by: Decider): void };

interface Surroundings {
  log(event: EventBody, turnId: string | undefined): Promise<void>;
  place: Place;
  now(): number;
  timeoutMs(): number;
  /** The set of open requests has changed. */
  onChange(): void;
}

/** What one agent is waiting for from a person. Each request is logged, and so is how it was settled. */
export class Requests {
  policy: PermissionPolicy;
  readonly #around: Surroundings;
  readonly #open = new Map<string, Open>();

  constructor(policy: PermissionPolicy, surroundings: Surroundings) {
    this.policy = policy;
    this.#around = surroundings;
  }

  get open() {
    return Array.from(this.#open, ([requestId, request]) => ({
      requestId,
      kind: request.kind,
      title: request.title,
      ...("controlsOpal" in request && { controlsOpal: request.controlsOpal }),
    }));
  }

  /** Resolves with whether the call may run. */
  permit({ call: asked, turnId, withdrawn }: PermissionRequest): Promise<boolean> {
    const { log, place } = this.#around;
    // The title carries the warning too, so that it reaches every prompt, list and notice that shows the request.
    const mark = controlsOpal(asked, place) && { controlsOpal: true as const, title: `[controls Opal] ${asked.title}` };
    const call = { ...asked, ...mark };
    const requestId = randomUUID();
    // Logged at once, to precede the end of the turn, and on disk before the call can run.
    const rule = (decision: Decision, by: Decider) =>
      log({ type: "permission/result", data: { requestId, decision, by } }, turnId).then(() => decision === "allow");
    if (this.policy !== "ask") {
      void log({ type: "permission/request", data: { requestId, ...call } }, turnId);
      return rule(
        this.policy === "allow" || call.kind === "read" || call.kind === "search" ? "allow" : "deny",
        "policy",
      );
    }
    return new Promise((resolve) => {
      const { deadlineAt, close } = this.#watch(requestId, withdrawn, (by) => settle("deny", by));
      const settle = (decision: Decision, by: Decider) => void (close() && resolve(rule(decision, by)));
      void log({ type: "permission/request", data: { requestId, ...call, deadlineAt } }, turnId);
      this.#add(requestId, { kind: "permission", title: call.title, ...mark, settle });
    });
  }

  /** Resolves with an answer for each question, or with nothing if they go unanswered. */
  ask({ questions, turnId, withdrawn }: QuestionRequest): Promise<string[] | undefined> {
    const { log } = this.#around;
    const requestId = randomUUID();
    return new Promise((resolve) => {
      const { deadlineAt, close } = this.#watch(requestId, withdrawn, (by) => settle(undefined, by));
      const settle = (answers: string[] | undefined, by: Decider) => {
        if (close())
          resolve(log({ type: "question/result", data: { requestId, answers, by } }, turnId).then(() => answers));
      };
      void log({ type: "question/request", data: { requestId, questions, deadlineAt } }, turnId);
      this.#add(requestId, {
        kind: "question",
        title: questions.map(({ text }) => text).join(" "),
        count: questions.length,
        settle,
      });
    });
  }

  decide(requestId: string, decision: Decision): void {
    this.#find(requestId, "permission").settle(decision, "client");
  }

  /** No answers at all decline to answer. */
  answer(requestId: string, answers: string[]): void {
    const { count, settle } = this.#find(requestId, "question");
    if (answers.length && answers.length !== count)
      throw new OpalError("invalid_input", `answers: must be ${count}, one for each question`);
    settle(answers.length ? answers : undefined, "client");
  }

  #find<Kind extends Open["kind"]>(requestId: string, kind: Kind): Extract<Open, { kind: Kind }> {
    const request = this.#open.get(requestId);
    if (request?.kind === kind) return request as Extract<Open, { kind: Kind }>;
    throw new OpalError("not_found", `No ${kind} request ${requestId} is open.`, {
      hint: "It may have been answered, or have lapsed.",
    });
  }

  #add(requestId: string, request: Open): void {
    this.#open.set(requestId, request);
    this.#around.onChange();
  }

  /** Calls `lapse` at the deadline or the withdrawal. `close` says whether the request was still open. */
  #watch(requestId: string, withdrawn: AbortSignal, lapse: (by: Decider) => void) {
    const deadline = this.#around.now() + this.#around.timeoutMs();
    const cancelDeadline = setDeadline(deadline, this.#around.now, () => lapse("deadline"));
    withdrawn.addEventListener("abort", () => lapse("withdrawal"));
    const close = () => {
      cancelDeadline();
      if (!this.#open.delete(requestId)) return false;
      this.#around.onChange();
      return true;
    };
    return { deadlineAt: new Date(deadline).toISOString(), close };
  }
}
