import { randomUUID } from "node:crypto";
import type { DriverEvent, TurnOutcome } from "@opal/agent-client";
import { type EventBody, type EventData, OpalError, quoted } from "@opal/core";
import type { TurnRecord } from "@opal/store";
import type { Bridge } from "../context.ts";
import { providerOf } from "../homes/places.ts";
import type { Mailbox } from "../mail/mailbox.ts";
import { ActiveTurn } from "./active-turn.ts";
import { addTurn, after, failure, interruption } from "./outcomes.ts";
import type { AgentRecord, Runner } from "./runner.ts";

const MAX_QUEUED = 1000;
const TAKE_OVER =
  "[Opal] The agent before you met a usage limit in mid-turn. What the history shows as done is done: do not repeat it. Finish the last request.";

interface Surroundings {
  runner(): Runner;
  mailbox: Mailbox | undefined;
  isWaiting(): boolean;
  /** Resolves with whether the new provider has the history. */
  switchTo(provider: string, reason: string, turnId: string): Promise<boolean>;
  /** A turn has begun or ended, or there is nothing left to do. */
  onChange(): void;
}

/** Takes one agent's turns one at a time and in order, and gives each exactly one outcome. */
export class TurnTaker {
  readonly #bridge: Bridge;
  readonly #record: AgentRecord;
  readonly #around: Surroundings;
  /** At most two: one that the bridge runs, and one that the agent began by itself just then. */
  readonly #active = new Map<string, ActiveTurn>();
  /** The bridge's running turn, with the providers that have met a limit in it and what they used. */
  #attempt: { id: string; text: string; tried: string[]; earlier?: TurnOutcome } | undefined;
  #work: Promise<void> | undefined;
  #lookAgain = false;
  /** Why no more turns are taken. */
  #halt: OpalError | undefined;

  constructor(bridge: Bridge, record: AgentRecord, surroundings: Surroundings) {
    this.#bridge = bridge;
    this.#record = record;
    this.#around = surroundings;
  }

  get running(): string | undefined {
    return [...this.#active.keys()][0];
  }

  get queued(): number {
    return this.#bridge.store.turns.count(this.#record.key, "queued");
  }

  /** Inside a write. Call `wake` once that is done. */
  enqueue(start: EventData<"turn/start">): { turnId: string; cursor: number } {
    const { turns, events } = this.#bridge.store;
    const { key, name, closedAt } = this.#record;
    if (closedAt) throw new OpalError("conflict", `${name} is closed.`, { hint: "Start a new agent." });
    if (this.queued >= MAX_QUEUED)
      throw new OpalError("capacity_exceeded", `${name} has ${MAX_QUEUED} prompts waiting.`);
    const turnId = randomUUID();
    turns.add(key, "queued", { id: turnId, start, mail: null });
    return { turnId, cursor: events.lastSeq(key) };
  }

  /** Has the agent look for something to do. */
  wake(): void {
    this.#lookAgain = true;
    if (this.#halt) return;
    this.#work ??= this.#takeTurns().finally(() => {
      this.#work = undefined;
      if (this.#lookAgain) this.wake();
      else this.#around.onChange();
    });
  }

  /** Stops the running turn, or the given one wherever it is. Returns which. */
  async interrupt(turnId = this.running): Promise<string | undefined> {
    if (turnId === undefined) return undefined;
    const active = this.#active.get(turnId);
    active?.stop("interrupted");
    if (active) return turnId;
    const { store } = this.#bridge;
    const withdrawn = await store.write(() => store.turns.begin(turnId, this.#record.key));
    if (withdrawn) await this.#finish(turnId, interruption());
    return withdrawn ? turnId : undefined;
  }

  async withdrawQueued(): Promise<void> {
    await Promise.all(this.#bridge.store.turns.inState(this.#record.key, "queued").map(({ id }) => this.interrupt(id)));
  }

  heard(event?: DriverEvent): void {
    for (const turn of this.#active.values()) turn.heard(event);
  }

  /** Fails the running turn for that reason, ends the program, and takes no more turns. */
  async halt(reason: OpalError): Promise<void> {
    this.#halt = reason;
    for (const turn of this.#active.values()) turn.stop(reason);
    await this.#around.runner().stop();
    await this.#work;
  }

  async failAll(state: "queued" | "running", reason: OpalError): Promise<void> {
    const { store } = this.#bridge;
    const turns = await store.write(() => store.turns.inState(this.#record.key, state));
    await Promise.all(turns.map(({ id }) => this.#finish(id, failure(reason))));
  }

  observe(event: DriverEvent, turnId: string | undefined): void {
    if (turnId && event.type === "turn/start") {
      this.#activate(turnId);
      const { turns } = this.#bridge.store;
      void this.log(event, turnId, () =>
        turns.add(this.#record.key, "running", { id: turnId, start: event.data, mail: null }),
      );
    } else if (turnId && (event.type === "turn/end" || event.type === "turn/error")) {
      void this.#finish(turnId, event).then(() => this.wake());
    } else {
      this.heard(event);
      void this.log(event, turnId);
    }
  }

  log(event: EventBody, turnId?: string, alongside?: () => void): Promise<void> {
    this.#around.mailbox?.activity.report(event, turnId);
    return this.#bridge.store.events.append(this.#record, event, turnId, alongside);
  }

  async #takeTurns(): Promise<void> {
    const { store } = this.#bridge;
    const { mailbox } = this.#around;
    while (this.#lookAgain && !this.#halt) {
      this.#lookAgain = false;
      await mailbox?.settle();
      if (this.running || this.#halt) return;
      const [queued] = store.turns.inState(this.#record.key, "queued", 1);
      if (queued) await this.#run(queued);
      else if (!(await mailbox?.fetch())) continue;
      this.#lookAgain = true;
    }
  }

  #activate(id: string): ActiveTurn {
    const { runner, isWaiting, onChange } = this.#around;
    const { turn_silence_seconds, fallback_silence_seconds } = this.#bridge.limits();
    const mayStall =
      this.#nextProvider() && providerOf(this.#bridge, this.#record.settings.provider).vendor?.retriesSilently;
    const turn = new ActiveTurn(id, turn_silence_seconds, mayStall ? fallback_silence_seconds : undefined, {
      isWaiting,
      interrupt: () => runner().running?.interrupt(),
      kill: () => void runner().stop(),
    });
    this.#active.set(id, turn);
    onChange();
    return turn;
  }

  async #run(turn: TurnRecord): Promise<void> {
    const { store } = this.#bridge;
    const { id, start } = turn;
    this.#attempt = { id, text: start.text, tried: [] };
    const active = this.#activate(id);
    // On disk before the agent sees it: after a crash, a turn must not run again.
    const began = await store.events.appendIf(
      () => store.turns.begin(id, this.#record.key),
      this.#record,
      { type: "turn/start", data: start },
      id,
    );
    if (!began) return void this.#release(id, interruption());
    this.#around.mailbox?.begin(turn);
    try {
      const agent = active.stopping ? undefined : await this.#around.runner().start();
      if (agent && !active.stopping) await agent.prompt(start.text, id, start);
      else void this.#finish(id, interruption());
    } catch (error) {
      void this.#finish(id, failure(error));
    }
    await store.events.flushed();
  }

  #nextProvider(): string | undefined {
    const { provider, fallback = [] } = this.#record.settings;
    return fallback.find((each) => each !== provider && !this.#attempt?.tried.includes(each));
  }

  /** Has another provider finish the turn, under the same id. */
  async #fallBack(turnId: string, provider: string, limit: string, request: string, stalled: boolean): Promise<void> {
    const { switchTo, runner } = this.#around;
    let active = this.#activate(turnId);
    try {
      const withHistory = await switchTo(provider, limit, turnId);
      if (active.stopping) return await this.#finish(turnId, interruption());
      // Its limits are those of the new vendor.
      active.end(interruption());
      active = this.#activate(turnId);
      // An agent that is stopped before its first word forgets the prompt.
      const reminder = stalled ? `\nThe request was:\n${quoted(request)}` : "";
      await (await runner().start()).prompt(withHistory ? TAKE_OVER + reminder : request, turnId);
    } catch (error) {
      await this.#finish(
        turnId,
        failure(
          new OpalError(
            "usage_limit",
            `${limit} Then ${provider} could not take over: ${OpalError.from(error).message}`,
          ),
        ),
      );
    }
  }

  #release(turnId: string, outcome: TurnOutcome): TurnOutcome {
    const turn = this.#active.get(turnId);
    this.#active.delete(turnId);
    return turn?.end(outcome) ?? outcome;
  }

  #finish(turnId: string, reported: TurnOutcome): Promise<void> {
    const { turns, residents } = this.#bridge.store;
    const attempt = this.#attempt?.id === turnId ? this.#attempt : undefined;
    const stalled = this.#active.get(turnId)?.stalled ?? false;
    const outcome = after(attempt?.earlier, this.#release(turnId, reported));
    const next = attempt && !this.#halt && this.#nextProvider();
    if (next && outcome.type === "turn/error" && outcome.data.error.code === "usage_limit") {
      attempt.tried.push(this.#record.settings.provider, next);
      attempt.earlier = outcome;
      return this.#fallBack(turnId, next, outcome.data.error.message, attempt.text, stalled);
    }
    this.#record.totals = addTurn(this.#record.totals, outcome);
    return this.log(outcome, turnId, () => {
      turns.end(turnId, outcome);
      residents.save(this.#record);
    });
  }
}
