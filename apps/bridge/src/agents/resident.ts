import type { RunningAgent } from "@opal/agent-client";
import type { Agent, AgentSettings } from "@opal/client";
import { OpalError } from "@opal/core";
import type { Bridge } from "../context.ts";
import type { Lodging } from "../homes/launch.ts";
import { withoutSecrets } from "../homes/secrets.ts";
import type { Mailbox } from "../mail/mailbox.ts";
import { Requests } from "./requests.ts";
import { type AgentRecord, Runner } from "./runner.ts";
import { TurnTaker } from "./turn-taker.ts";

/** An agent of the bridge, from its start to its close. Its program comes and goes meanwhile. */
export class Resident {
  readonly record: AgentRecord;
  readonly turns: TurnTaker;
  readonly requests: Requests;
  /** It is closed, and its last event is on disk. */
  gone: boolean;
  readonly #bridge: Bridge;
  readonly #mailbox: Mailbox | undefined;
  readonly #runner: Runner;
  #idleSince: number;
  #sweep: NodeJS.Timeout | undefined;
  /** Why the bridge is ending the program. */
  #stopReason: string | undefined;

  constructor(bridge: Bridge, record: AgentRecord, mailbox: Mailbox | undefined) {
    this.#bridge = bridge;
    this.record = record;
    this.#mailbox = mailbox;
    this.gone = Boolean(record.closedAt);
    this.#idleSince = bridge.now();
    const turns = new TurnTaker(bridge, record, {
      mailbox,
      runner: () => this.#runner,
      switchTo: (provider, reason, turnId) => this.#switch(provider, reason, turnId),
      isWaiting: () => this.requests.open.length > 0,
      onChange: () => this.#noteActivity(),
    });
    this.turns = turns;
    this.requests = new Requests(record.settings.permissions, {
      log: (event, turnId) => turns.log(event, turnId),
      place: { env: bridge.env, cwd: record.settings.cwd },
      now: bridge.now,
      timeoutMs: () => bridge.limits().permission_timeout_seconds * 1000,
      onChange: () => {
        turns.heard();
        this.#noteActivity();
      },
    });
    this.#runner = new Runner(bridge, record, mailbox?.host, {
      onEvent: (event, turnId) => turns.observe(event, turnId),
      onPermission: (request) => this.requests.permit(request),
      onQuestion: (request) => this.requests.ask(request),
      onStart: (agent, resumed) => this.#announce(agent, resumed),
      onExit: (reason, endedCommands) => this.#logExit(this.#stopReason ?? reason, endedCommands),
    });
  }

  get id(): string {
    return this.record.id;
  }

  get name(): string {
    return this.record.name;
  }

  /** Zero while it has something to do. */
  get idleMs(): number {
    return this.#activity() === "idle" && !this.#hasBackgroundCommands() ? this.#bridge.now() - this.#idleSince : 0;
  }

  describe(): Agent {
    const { key, id, name, sessionId, settings, totals, createdAt, closedAt } = this.record;
    const { provider, cwd, model, join: joined } = settings;
    const { queued } = this.turns;
    const pid = this.#runner.running?.pid;
    const activity = this.#activity();
    const resting = queued ? "busy" : pid ? "idle" : "stopped";
    return {
      ...{ id, name, provider, sessionId, cwd, model, joined, pid, queued, totals },
      ...(this.record.lodging as Lodging),
      permissions: this.requests.policy,
      state: closedAt ? "closed" : activity === "idle" ? resting : activity,
      cursor: this.#bridge.store.events.lastSeq(key),
      openRequests: this.requests.open,
      createdAt: new Date(createdAt).toISOString(),
    };
  }

  async start(): Promise<void> {
    await this.#runner.start();
    await this.#mailbox?.host.report({ state: "idle" });
    this.#open();
  }

  /** Clears up after a bridge that was killed, and goes on with the queue. */
  async recover(): Promise<void> {
    const reason = new OpalError("unavailable", "The bridge went down during this turn.");
    await Promise.all([this.#runner.stop(), this.turns.failAll("running", reason)]);
    if (!this.record.closedAt) this.#open();
  }

  /** The same agent, in another vendor's program. */
  async switchTo(provider: string): Promise<void> {
    if (this.record.closedAt) throw new OpalError("conflict", `${this.name} is closed.`);
    if (provider === this.record.settings.provider) return;
    if (this.turns.running)
      throw new OpalError("conflict", `${this.name} is in a turn.`, { hint: "Wait for its end, or interrupt it." });
    await this.#switch(provider);
    this.#noteActivity();
  }

  /** Adds to the running turn. Returns which that is. */
  async steer(text: string): Promise<string> {
    const turnId = this.turns.running;
    const agent = this.#runner.running;
    if (!turnId || !agent)
      throw new OpalError("conflict", `${this.name} has no running turn to steer.`, { hint: "Send a prompt instead." });
    if (!agent.steer) {
      throw new OpalError("unsupported", `${this.record.settings.provider} cannot be steered.`, {
        hint: "Interrupt the turn, or queue a prompt.",
      });
    }
    await Promise.all([this.turns.log({ type: "turn/steer", data: { text } }, turnId), agent.steer(text)]);
    return turnId;
  }

  bindBrowser(cdpEndpoint: string): Promise<boolean> {
    return this.#runner.bindBrowser(cdpEndpoint);
  }

  /** Between turns: starts its program anew with other settings, or on another session. A failure changes neither. */
  async restart(settings: AgentSettings, resume?: string): Promise<void> {
    const { store } = this.#bridge;
    const earlier = { settings: this.record.settings, sessionId: this.record.sessionId };
    const use = (change: typeof earlier) => {
      Object.assign(this.record, change);
      this.requests.policy = change.settings.permissions;
    };
    this.#stopReason = "Its settings were changed.";
    await this.#runner.stop();
    use(resume ? { settings: { ...settings, resume }, sessionId: resume } : { ...earlier, settings });
    await this.start().catch(async (error) => {
      use(earlier);
      await store.write(() => store.residents.save(this.record));
      throw error;
    });
  }

  /** Ends the program of an agent that has nothing to do. Its next turn resumes the session. */
  async stopProgram(): Promise<void> {
    if (this.#activity() !== "idle" || !this.#runner.running) return;
    // The idle time begins anew, for the case that the commands end without a turn to report it.
    if (this.#hasBackgroundCommands()) return this.#noteActivity();
    this.#stopReason = "It was idle.";
    await this.#runner.stop();
  }

  /** Ends the program. Queued prompts stay for the next bridge. */
  async halt(reason = "The bridge was stopped during this turn."): Promise<void> {
    this.#stopReason = "The bridge ended it.";
    await this.turns.halt(new OpalError(this.record.closedAt ? "agent_failed" : "unavailable", reason));
    clearTimeout(this.#sweep);
    await this.#bridge.store.events.flushed();
    await this.#mailbox?.settle();
  }

  async close(): Promise<void> {
    const { store, now } = this.#bridge;
    const reason = `${this.name} was closed.`;
    this.record.closedAt ??= now();
    this.record.settings = withoutSecrets(this.record.settings);
    await this.halt(reason);
    await this.turns.failAll("queued", new OpalError("agent_failed", reason));
    await store.write(() => store.residents.save(this.record));
    store.dropJournal();
    this.gone = true;
    store.events.wake(this.record.key);
    // If the broker cannot be told now, the credential stays, and the next bridge tells it.
    await this.#mailbox?.retire(() => {
      this.record.credential = null;
      return store.write(() => store.residents.save(this.record));
    });
  }

  async #switch(to: string, reason?: string, turnId?: string): Promise<boolean> {
    const from = this.record.settings.provider;
    this.#stopReason = `It is switching to ${to}.`;
    const withHistory = await this.#runner.switchTo(to);
    await this.turns.log({ type: "agent/switch", data: { from, to, reason } }, turnId);
    return withHistory;
  }

  #open(): void {
    if (this.#mailbox) {
      this.#mailbox.onMail = () => void this.#takeMail();
      this.#mailbox.onName = (name) => {
        const { store } = this.#bridge;
        if (name !== this.name) void store.write(() => store.residents.save(Object.assign(this.record, { name })));
      };
    }
    this.turns.wake();
  }

  async #takeMail(): Promise<void> {
    this.turns.wake();
    const turnId = this.turns.running;
    const text = turnId && this.#runner.running?.steer && (await this.#mailbox?.fetchSteering(turnId));
    if (!text) return;
    // If the turn has ended meanwhile, the mail gets one of its own.
    await this.steer(text).catch(() => this.#bridge.store.write(() => this.turns.enqueue({ origin: "mail", text })));
    this.turns.wake();
  }

  #announce({ pid, sessionId }: RunningAgent, resumed: boolean): Promise<unknown> {
    const { settings, tree } = this.record;
    this.#stopReason = undefined;
    return Promise.all([
      this.turns.log({ type: "agent/start", data: { provider: settings.provider, sessionId, pid, resumed } }),
      this.#mailbox?.host.report({
        sessionId,
        provider: settings.provider,
        permissions: settings.permissions,
        model: settings.model,
        effort: settings.effort,
        process: tree ? { pid, startedAt: tree.startedAt } : undefined,
      }),
    ]);
  }

  #logExit(cause: string, endedCommands: string[]): void {
    const names = endedCommands.map((command) => JSON.stringify(command)).join(", ");
    const reason = names ? `${cause} These background commands were ended with it: ${names}.` : cause;
    void this.turns.log({ type: "agent/exit", data: { reason } });
  }

  #hasBackgroundCommands(): boolean {
    return Boolean(this.#runner.running?.backgroundCommands?.().length);
  }

  #activity(): "awaiting_input" | "busy" | "idle" {
    return this.requests.open.length ? "awaiting_input" : this.turns.running ? "busy" : "idle";
  }

  #noteActivity(): void {
    const state = this.#activity();
    this.#mailbox?.report(state);
    this.#bridge.store.changes.advance();
    this.#idleSince = this.#bridge.now();
    clearTimeout(this.#sweep);
    // One that cannot resume would lose its conversation.
    if (state !== "idle" || !this.#runner.running?.resumable) return;
    const seconds = this.record.settings.idleSeconds ?? this.#bridge.limits().idle_seconds;
    this.#sweep = setTimeout(() => void this.stopProgram(), seconds * 1000);
  }
}
