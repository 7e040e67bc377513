import { randomUUID } from "node:crypto";
import { type AgentHost, mailPrompt } from "@opal/client";
import { clip, OpalError, quoted, SYSTEM } from "@opal/core";
import { backOff, serially } from "../timing/pacing.ts";
import { type ActivityFeed, turnIdOf } from "./activity.ts";
import type { Connection } from "./connection.ts";
import type { BrokerServices, Delivery, Installation, Member } from "./installation.ts";
import { followsTitle, hostOf, nameOf, settle } from "./membership.ts";
import { hasEnded, type Shell } from "./protocol.ts";
import { Rejected } from "./rpc.ts";
import { DELIVERY_PREFIX, failure, type Outcome, outcomeOf, runOf, sessionOf } from "./turns.ts";

/** T3 cancels a running turn when it stops, and goes on with it in a new one some time after it is back. */
const CONTINUATION_MS = 30_000;

export interface ConversationContext {
  services: BrokerServices;
  installation: Installation;
  connection: Connection;
  activityFeed: ActivityFeed;
}

function stateOf({ pendingRuntimeRequest, activeRunId, status }: Shell) {
  if (pendingRuntimeRequest?.blocking) return "awaiting_input";
  return activeRunId || !(status === "idle" || hasEnded(status)) ? "busy" : "idle";
}

/** A value that changes when a turn starts, asks or ends, but not as its text streams in. */
const phaseOf = (shell: Shell) =>
  [shell.latestRunId, shell.status, shell.activeRunId, shell.activityRunStatus, shell.pendingRuntimeRequest?.id].join();

/** One conversation as an agent, for as long as T3 is connected: mail becomes turns, and their outcomes answers. */
export class Conversation {
  readonly #context: ConversationContext;
  readonly #member: Member;
  readonly #host: AgentHost;
  readonly #enqueue = serially();
  #shell: Shell;
  #name = "";
  /** The phase in which the conversation was last read. */
  #readIn: string | undefined;
  #timer: NodeJS.Timeout | undefined;
  #failures = 0;
  #queued = false;
  #closed = false;

  constructor(context: ConversationContext, member: Member, shell: Shell) {
    this.#context = context;
    this.#member = member;
    this.#shell = shell;
    // Skip reading an old, idle conversation, because T3 would send the whole of it.
    if (!member.delivery && stateOf(shell) === "idle" && shell.updatedAt < context.activityFeed.since)
      this.#readIn = phaseOf(shell);
    this.#host = hostOf(context.services, member, nameOf(shell), () => this.#wake());
  }

  async open(): Promise<void> {
    void this.#report();
    this.#name = (await this.#host.attach()).name;
  }

  update(shell: Shell): void {
    const relevantFields = (each: Shell) => JSON.stringify([phaseOf(each), each.title, each.modelSelection]);
    const changed = relevantFields(shell) !== relevantFields(this.#shell);
    this.#shell = shell;
    if (!changed) return;
    void this.#report();
    this.#wake();
  }

  /** Closes the conversation. Resolves once its queued work has ended. */
  close(): Promise<void> {
    this.#closed = true;
    this.#host.close();
    return this.#enqueue(() => clearTimeout(this.#timer));
  }

  #report(): Promise<void> {
    return this.#host.report({ state: stateOf(this.#shell), model: clip(this.#shell.modelSelection.model, 256) });
  }

  #wake(): void {
    if (this.#queued) return;
    this.#queued = true;
    void this.#enqueue(async () => {
      this.#queued = false;
      if (this.#closed) return;
      try {
        await this.#advance();
        this.#failures = 0;
      } catch (error) {
        const { code } = OpalError.from(error);
        if (["unauthorized", "version_mismatch", "install_failed"].includes(code))
          return this.#context.connection.end(error);
        if (!this.#closed) console.error(error);
        this.#readAgainIn(backOff(this.#failures++));
      }
    });
  }

  #readAgainIn(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#readIn = undefined;
      this.#wake();
    }, ms);
  }

  async #advance(): Promise<void> {
    if (this.#readIn !== phaseOf(this.#shell)) await this.#catchUp();
    while (!this.#member.delivery && stateOf(this.#shell) === "idle" && (await this.#claim())) await this.#catchUp();
    const name = nameOf(this.#shell);
    if (name === this.#name || !followsTitle(this.#name, this.#shell.id)) return;
    this.#name = (await this.#host.call("profile", {})).name;
    if (followsTitle(this.#name, this.#shell.id)) this.#name = (await this.#host.call("profile", { name })).name;
  }

  async #claim(): Promise<boolean> {
    const { name, messages } = await this.#host.call("claim", {});
    this.#name = name;
    if (!messages.length) return false;
    const mail = messages.map(({ seq, id, from, kind }) => ({ seq, id, senderId: from.id, kind }));
    this.#member.delivery = { id: DELIVERY_PREFIX + randomUUID(), text: mailPrompt(messages), mail };
    return true;
  }

  async #read() {
    const phase = phaseOf(this.#shell);
    const snapshot = await this.#context.connection.read(this.#shell.id);
    this.#readIn = phase;
    const sessionId = sessionOf(snapshot.projection)?.slice(0, 256);
    if (sessionId) await this.#host.report({ sessionId });
    for (const activity of this.#context.activityFeed.in(snapshot.projection, this.#member))
      await this.#host.call("record", { activity });
    return snapshot;
  }

  /**
   * Reads the conversation, and moves its delivery forward. Every step is safe to repeat, as happens after either side
   * restarts.
   */
  async #catchUp(): Promise<void> {
    const { connection, installation, services } = this.#context;
    const { delivery } = this.#member;
    let snapshot = await this.#read();
    if (!delivery) return;
    let sequence = 0;
    if (!runOf(snapshot.projection, delivery.id)) {
      await installation.save();
      try {
        sequence = await connection.dispatch(this.#shell.id, delivery);
      } catch (error) {
        if (error instanceof Rejected) return this.#bounce(delivery, `T3 Code refused the message: ${error.message}`);
        throw error;
      }
      snapshot = await this.#read();
    }

    const run = runOf(snapshot.projection, delivery.id);
    if (!run) {
      if (snapshot.snapshotSequence < sequence) return this.#readAgainIn(backOff(0));
      return this.#bounce(delivery, "T3 Code took the message, but has no turn for it.");
    }
    if (run.startedAt !== null && run.status === "cancelled") {
      const wait = Math.max(run.completedAt ?? 0, connection.server.upSince) + CONTINUATION_MS - services.now();
      if (wait > 0) return this.#readAgainIn(wait);
    }
    const outcome = outcomeOf(snapshot.projection, run);
    if (outcome?.kind === "failure" && run.startedAt === null) return this.#bounce(delivery, outcome.text);
    if (outcome) return this.#finish(delivery, turnIdOf(run), outcome);
    if (run.startedAt !== null) await settle(this.#host, delivery, turnIdOf(run));
  }

  /** Gives up mail that no model has seen. A request fails, and the sender of any other message is told. */
  async #bounce(delivery: Delivery, why: string): Promise<void> {
    for (const { id, senderId, kind } of delivery.mail) {
      if (kind === "request" || senderId === SYSTEM.id) continue;
      await this.#context.services.tell(senderId, `Your message ${id} did not reach ${this.#name}:\n${quoted(why)}`);
    }
    await this.#finish(delivery, delivery.id, failure(why));
  }

  async #finish(delivery: Delivery, turnId: string, outcome: Outcome): Promise<void> {
    await settle(this.#host, delivery, turnId, outcome);
    this.#member.delivery = undefined;
    await this.#context.installation.save();
  }
}
