import { randomUUID } from "node:crypto";
import type { DriverEvent, TurnOutcome } from "@opal/agent-client";
import { turnTimeout } from "@opal/client";
import { type EventBody, type EventData, type ModelChoice, OpalError, setDeadline } from "@opal/core";
import type { TurnExtras, TurnRecord } from "@opal/store";
import type { Bridge } from "../context.ts";
import type { Mailbox } from "../mail/mailbox.ts";
import { ActiveTurn } from "./active-turn.ts";
import { AnswerCheck, compileSchema, withSchemaRequest } from "./answer-schema.ts";
import { Fallback, stallSeconds } from "./fallback.ts";
import { addTurn, failure, interruption } from "./outcomes.ts";
import type { AgentRecord, Runner } from "./runner.ts";

const MAX_QUEUED = 1000;

interface TurnQueueDependencies {
  runner(): Runner;
  mailbox: Mailbox | undefined;
  isWaiting(): boolean;
  /** Resolves with whether the new provider has the history. */
  switchTo(provider: string, reason: string, turnId: string): Promise<boolean>;
  /** Called when a turn begins, and when the queue has nothing left to do. */
  onChange(): void;
}

/** A turn that the bridge began. It may take several prompts: after a fallback, and to correct its answer. */
interface PromptedTurn {
  id: string;
  extras: TurnExtras;
  fallback: Fallback;
  /** The turn's choice of model. It holds only until another provider takes over. */
  choice: ModelChoice;
  answerCheck?: AnswerCheck | undefined;
}

/** Runs one agent's turns one at a time and in order, and gives each turn exactly one outcome. */
export class TurnQueue {
  readonly #bridge: Bridge;
  readonly #record: AgentRecord;
  readonly #dependencies: TurnQueueDependencies;
  /**
   * The running turns. There are two at most: one from the queue, and one that the agent began by itself at the same
   * moment.
   */
  readonly #active = new Map<string, ActiveTurn>();
  #prompted: PromptedTurn | undefined;
  /** For each queued or running turn that has a timeout, the function that cancels its timer. */
  readonly #timeouts = new Map<string, () => void>();
  #hasRestoredTimeouts = false;
  #work: Promise<void> | undefined;
  #lookAgain = false;
  /** A terminal and a task's check can each hold a pause, and the turns go on when neither does. */
  readonly #pauses = new Set<symbol>();
  /** Once this reason is set, the queue runs no more turns. */
  #haltReason: OpalError | undefined;

  constructor(bridge: Bridge, record: AgentRecord, dependencies: TurnQueueDependencies) {
    this.#bridge = bridge;
    this.#record = record;
    this.#dependencies = dependencies;
  }

  get running(): string | undefined {
    return [...this.#active.keys()][0];
  }

  get queued(): number {
    return this.#bridge.store.turns.count(this.#record.key, "queued");
  }

  /** Queues a turn. Call this inside a store write, and call `wake` after that write has finished. */
  enqueue(start: EventData<"turn/start">, extras?: TurnExtras): { turnId: string; cursor: number } {
    const { turns, events } = this.#bridge.store;
    const { key, name, closedAt } = this.#record;
    if (closedAt) throw new OpalError("conflict", `${name} is closed.`, { hint: "Start a new agent." });
    if (this.queued >= MAX_QUEUED)
      throw new OpalError("capacity_exceeded", `${name} has ${MAX_QUEUED} prompts waiting.`);
    const turnId = randomUUID();
    turns.add(key, "queued", { id: turnId, start, extras, mail: null });
    this.#watchTimeout(turnId, extras?.timeout);
    return { turnId, cursor: events.lastSeq(key) };
  }

  /** Keeps turns and mail waiting until the returned function is called. Call this while no turn is running. */
  pause(): () => void {
    const pause = Symbol();
    this.#pauses.add(pause);
    return () => {
      this.#pauses.delete(pause);
      this.wake();
    };
  }

  /** Makes the queue check for waiting turns and mail. */
  wake(): void {
    this.#lookAgain = true;
    if (this.#haltReason) return;
    this.#restoreTimeouts();
    this.#work ??= this.#takeTurns().finally(() => {
      this.#work = undefined;
      if (this.#lookAgain) this.wake();
      else this.#dependencies.onChange();
    });
  }

  /** Resolves when the queue has looked for waiting turns and mail, and has begun whatever it found. */
  async drain(): Promise<void> {
    this.wake();
    while (this.#work) await this.#work.catch(console.error);
  }

  /**
   * Stops the running turn, or the given turn even if it is still queued. Returns the id of the turn that it stopped.
   */
  async interrupt(turnId = this.running): Promise<string | undefined> {
    return turnId !== undefined && (await this.#stop(turnId, "interrupted")) ? turnId : undefined;
  }

  async withdrawQueued(): Promise<void> {
    await Promise.all(
      this.#bridge.store.turns.outlines(this.#record.key, "queued").map(({ id }) => this.interrupt(id)),
    );
  }

  noteSignOfLife(event?: DriverEvent): void {
    for (const turn of this.#active.values()) turn.noteSignOfLife(event);
  }

  /** Fails the running turn with this reason, ends the program, and runs no more turns. */
  async halt(reason: OpalError): Promise<void> {
    this.#haltReason = reason;
    for (const cancel of this.#timeouts.values()) cancel();
    for (const turn of this.#active.values()) turn.stop(reason);
    await this.#dependencies.runner().stop();
    await this.#work;
  }

  async failAll(state: "queued" | "running", reason: OpalError): Promise<void> {
    const { store } = this.#bridge;
    const turns = await store.write(() => store.turns.outlines(this.#record.key, state));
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
      this.noteSignOfLife(event);
      void this.log(event, turnId);
    }
  }

  log(event: EventBody, turnId?: string, alongside?: () => void): Promise<void> {
    this.#dependencies.mailbox?.activity.report(event, turnId);
    return this.#bridge.store.events.append(this.#record, event, turnId, alongside);
  }

  /** Stops a running turn, or ends a queued one. Returns false if the turn is neither. */
  async #stop(turnId: string, cause: "interrupted" | OpalError): Promise<boolean> {
    const active = this.#active.get(turnId);
    active?.stop(cause);
    if (active) return true;
    const { store } = this.#bridge;
    const withdrawn = await store.write(() => store.turns.begin(turnId, this.#record.key));
    if (withdrawn) await this.#finish(turnId, cause === "interrupted" ? interruption() : failure(cause));
    return withdrawn;
  }

  #watchTimeout(turnId: string, timeout: TurnExtras["timeout"]): void {
    if (!timeout || this.#haltReason || this.#timeouts.has(turnId)) return;
    const expire = () => {
      this.#timeouts.delete(turnId);
      this.#stop(turnId, turnTimeout(timeout.seconds, this.#record.sessionId)).catch(console.error);
    };
    this.#timeouts.set(turnId, setDeadline(timeout.at, this.#bridge.now, expire));
  }

  /** Watches the timeouts of the turns that an earlier bridge left in the queue. */
  #restoreTimeouts(): void {
    if (this.#hasRestoredTimeouts) return;
    this.#hasRestoredTimeouts = true;
    for (const { id, timeout } of this.#bridge.store.turns.outlines(this.#record.key, "queued"))
      this.#watchTimeout(id, timeout);
  }

  /** The error of a turn whose time has run out, even if its timer has yet to notice. */
  #overdue({ timeout }: TurnExtras): OpalError | undefined {
    return timeout && timeout.at <= this.#bridge.now()
      ? turnTimeout(timeout.seconds, this.#record.sessionId)
      : undefined;
  }

  async #takeTurns(): Promise<void> {
    const { store } = this.#bridge;
    const { mailbox } = this.#dependencies;
    while (this.#lookAgain && !this.#haltReason) {
      this.#lookAgain = false;
      await mailbox?.settle();
      if (this.running || this.#haltReason || this.#pauses.size) return;
      const [queued] = store.turns.inState(this.#record.key, "queued", 1);
      if (queued) await this.#run(queued);
      else if (!(await mailbox?.fetch())) continue;
      this.#lookAgain = true;
    }
  }

  #activate(id: string): ActiveTurn {
    const { runner, isWaiting, onChange } = this.#dependencies;
    const stallAfter = stallSeconds(this.#bridge, this.#record.settings, this.#prompted?.fallback);
    const turn = new ActiveTurn(id, this.#bridge.limits().turn_silence_seconds, stallAfter, {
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
    const { id, start, extras = {} } = turn;
    const { schema, images } = extras;
    const text = schema ? withSchemaRequest(start.text, schema) : start.text;
    const prompted: PromptedTurn = { id, extras, fallback: new Fallback(id, text), choice: start };
    this.#prompted = prompted;
    const active = this.#activate(id);
    // Store the turn's start before the agent sees the prompt, so that the turn cannot run again after a crash.
    const began = await store.events.appendIf(
      () => store.turns.begin(id, this.#record.key),
      this.#record,
      { type: "turn/start", data: start },
      id,
    );
    if (!began) return void this.#release(id, interruption());
    this.#dependencies.mailbox?.begin(turn);
    await this.#send(active, text, { ...start, images }, async () => {
      const overdue = this.#overdue(extras);
      if (overdue) throw overdue;
      if (schema) prompted.answerCheck = new AnswerCheck(await compileSchema(schema));
    });
    await store.events.flushed();
  }

  /** Gives the agent a prompt of the turn, once `prepare` has succeeded. If that is not possible, the turn ends. */
  async #send(
    active: ActiveTurn,
    text: string,
    options: ModelChoice & Pick<TurnExtras, "images">,
    prepare: () => Promise<void>,
  ): Promise<void> {
    try {
      await prepare();
      const agent = active.stopping ? undefined : await this.#dependencies.runner().start();
      if (agent && !active.stopping) return void (await agent.prompt(text, active.id, options));
      void this.#finish(active.id, interruption()).then(() => this.wake());
    } catch (error) {
      void this.#finish(active.id, failure(error)).then(() => this.wake());
    }
  }

  #release(turnId: string, outcome: TurnOutcome): TurnOutcome {
    const turn = this.#active.get(turnId);
    this.#active.delete(turnId);
    return turn?.end(outcome) ?? outcome;
  }

  #finish(turnId: string, reported: TurnOutcome): Promise<void> {
    const { turns, residents } = this.#bridge.store;
    const turn = this.#prompted?.id === turnId ? this.#prompted : undefined;
    const { stalled = false, stopping = false } = this.#active.get(turnId) ?? {};
    const latest = this.#release(turnId, reported);
    const mayGoOn = !this.#haltReason && !(turn && this.#overdue(turn.extras));
    const verdict = turn?.answerCheck?.judge(latest, mayGoOn && !stopping) ?? { outcome: latest };
    if ("correction" in verdict) {
      const logRetry = () => this.log({ type: "turn/retry", data: verdict.retry }, turnId);
      return this.#send(this.#activate(turnId), verdict.correction, turn?.choice ?? {}, logRetry);
    }
    const outcome = turn?.fallback.withEarlierUsage(verdict.outcome) ?? verdict.outcome;
    const handover = mayGoOn && turn?.fallback.planHandover(this.#record.settings, outcome, stalled);
    if (turn && handover) {
      const { switchTo, runner } = this.#dependencies;
      turn.choice = {};
      return turn.fallback.handOver(handover, {
        activate: () => this.#activate(turnId),
        switchTo: (provider, reason) => switchTo(provider, reason, turnId),
        // The images are sent again, because the history that the next provider gets may lack them.
        prompt: async (text) => (await runner().start()).prompt(text, turnId, { images: turn.extras.images }),
        finish: (final) => this.#finish(turnId, final),
      });
    }
    if (turn) this.#prompted = undefined;
    this.#timeouts.get(turnId)?.();
    this.#timeouts.delete(turnId);
    this.#record.totals = addTurn(this.#record.totals, outcome);
    return this.log(outcome, turnId, () => {
      turns.end(turnId, outcome);
      residents.save(this.#record);
    });
  }
}
