import {
  type Assignment,
  bridgeOperations,
  type brokerOperations,
  type Changes,
  type Surroundings,
} from "@opal/client";
import { clip, type InputOf, OpalError, type OpalEvent, projectRoot } from "@opal/core";
import type { Resident } from "../agents/resident.ts";
import type { Roster } from "../agents/roster.ts";
import type { Bridge } from "../context.ts";
import { closeWorktree, headOf, openWorktree } from "./worktrees.ts";

const MAX_RESUMPTIONS = 2;
const RESUMPTION =
  "[Opal] Your last turn was cut off by a restart. Check what is done already, and finish the mission.";

export type Report = Omit<InputOf<typeof brokerOperations.reportTask>, "taskId" | "round">;

export interface Desk {
  bridge: Bridge;
  roster: Roster;
  /** What the task takes over from its owner. */
  surroundings?: Surroundings | undefined;
  /** Resolves with the task as it then stands, however long the broker is away. */
  report(task: Assignment, report: Report): Promise<Assignment>;
  hasSubtasks(taskId: string): boolean;
}

/**
 * One round of one task, from its child's start to its close. Every step can be repeated without
 * effect, so after a kill the next bridge simply takes it from the top.
 */
export class Job {
  task: Assignment;
  readonly #desk: Desk;
  #wake = () => {};
  #news = false;

  constructor(desk: Desk, task: Assignment) {
    this.#desk = desk;
    this.task = task;
  }

  /** The task, or one below it, may have changed. */
  nudge(): void {
    this.#news = true;
    this.#wake();
  }

  async run(): Promise<void> {
    try {
      if (this.task.state !== "stopping") await this.#watch(await this.#launch());
    } catch (error) {
      const { message, hint } = OpalError.from(error);
      await this.#report({ outcome: { state: "failed", text: [message, hint ?? []].flat().join(" ") } });
    }
    while (this.#desk.hasSubtasks(this.task.id)) await this.#untilNews();
    const child = this.#child();
    if (child) await this.#desk.roster.close(child);
    await this.#report({ ...(child && this.#standing(child)), finished: { changes: await this.#collect() } });
  }

  #child(): Resident | undefined {
    return this.#desk.roster.named(this.task.childId ?? this.task.child);
  }

  #standing({ id, record: { sessionId, settings, totals } }: Resident): Report {
    return { facts: { childId: id, sessionId: sessionId || undefined, provider: settings.provider }, usage: totals };
  }

  async #report(report: Report): Promise<void> {
    this.task = await this.#desk.report(this.task, report);
  }

  async #untilNews(): Promise<void> {
    if (!this.#news) await new Promise<void>((resolve) => (this.#wake = resolve));
    this.#news = false;
  }

  #inRepository<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#desk.roster.inOrder(`git ${projectRoot(this.task.cwd)}`, work);
  }

  async #collect(): Promise<Changes | undefined> {
    if (!this.task.worktree) return undefined;
    return this.#inRepository(() => closeWorktree(this.#desk.bridge, this.task)).catch(
      (error) => void console.error(error),
    );
  }

  async #start(): Promise<Resident> {
    const { bridge, roster } = this.#desk;
    if (this.task.worktree && !this.task.base) await this.#report({ facts: { base: await headOf(bridge, this.task) } });
    const { provider, model, permissions, fallback, history, mission } = this.task;
    const cwd = this.task.worktree ? await this.#inRepository(() => openWorktree(bridge, this.task)) : this.task.cwd;
    if (history && !this.task.sessionId) {
      const { copyHistory } = await import("../agents/history.ts");
      await this.#report({ facts: { sessionId: await copyHistory(bridge, history, provider, cwd, mission) } });
    }
    const wanted = { provider, model, permissions, cwd, fallback, resume: this.task.sessionId, join: true };
    return roster.start(this.task.child, bridgeOperations.startAgent.input.parse(wanted), this.#desk.surroundings);
  }

  async #launch(): Promise<Resident> {
    const known = this.#child();
    // One that was closed before it had its mission was cut off while it was starting.
    const child = known && (this.task.childId || !known.record.closedAt) ? known : await this.#start();
    await this.#report(this.#standing(child));
    const { owner, mission, state, worktree } = this.task;
    const place = worktree
      ? ` Work only in ${child.record.settings.cwd}, a git worktree of your own without their uncommitted changes. Paths in earlier turns may be of their checkout.`
      : "";
    const text = `[Opal] ${owner.name} has delegated this task to you. Your final message is its result.${place}\n\n${mission}`;
    if (state !== "stopping") await this.#prompt(child, "mission", text);
    return child;
  }

  async #prompt(child: Resident, id: string, text: string): Promise<void> {
    const { store } = this.#desk.bridge;
    await store.write(() =>
      store.replays.once({ scope: child.id, operation: "task", id }, {}, () =>
        child.turns.enqueue({ origin: "prompt", text }),
      ),
    );
    child.turns.wake();
  }

  /** Follows the child's log, which holds all that happened also while no bridge was looking. */
  async #watch(child: Resident): Promise<void> {
    const { events } = this.#desk.bridge.store;
    const unwatch = events.watch(child.record.key, () => this.nudge());
    let cursor = 0;
    let cuts = 0;
    let last: Extract<OpalEvent, { type: "turn/end" | "turn/error" }> | undefined;
    try {
      while (this.task.state !== "stopping") {
        const page = events.read(child.record.key, cursor, 1000, 2 ** 20);
        for (const event of page) {
          cursor = event.seq;
          if (event.type === "turn/start") last = undefined;
          if (event.type === "turn/end" || event.type === "turn/error") last = event;
          if (event.type === "turn/error" && event.data.error.code === "unavailable" && ++cuts <= MAX_RESUMPTIONS) {
            last = undefined;
            await this.#prompt(child, `after ${event.turnId}`, RESUMPTION);
          }
          await this.#relay(child, event);
        }
        if (page.length) continue;
        this.#answer(child);
        if (child.gone && last?.type !== "turn/error") throw new OpalError("agent_failed", `${child.name} was closed.`);
        if (last && !child.turns.running && !child.turns.queued)
          await this.#report({ ...this.#standing(child), outcome: outcomeOf(last) });
        if (!this.#isStopping()) await this.#untilNews();
      }
    } finally {
      unwatch();
    }
  }

  #isStopping(): boolean {
    return this.task.state === "stopping";
  }

  async #relay(child: Resident, { type, data }: OpalEvent): Promise<void> {
    const isOpen = (id: string) => child.requests.open.some(({ requestId }) => requestId === id);
    if (type === "permission/request" && isOpen(data.requestId))
      await this.#report({ permission: { id: data.requestId, title: data.title } });
    if (type === "question/request" && isOpen(data.requestId)) {
      const texts = data.questions.map(({ text, options }) =>
        options.length ? `${text} (${options.map(({ label }) => label).join(" / ")})` : text,
      );
      await this.#report({ question: { id: data.requestId, texts } });
    }
    if (type === "question/result" || (type === "turn/error" && this.task.question))
      await this.#report({ question: null });
  }

  #answer(child: Resident): void {
    const { questionId, answers } = this.task;
    const open = child.requests.open.find(({ requestId }) => requestId === questionId);
    if (open && answers) child.requests.answer(open.requestId, answers);
  }
}

function outcomeOf({ type, data }: Extract<OpalEvent, { type: "turn/end" | "turn/error" }>): Report["outcome"] {
  if (type === "turn/error") return { state: "failed", text: data.error.message };
  const text = clip(data.answer, 100_000);
  return data.stopReason === "completed"
    ? { state: "completed", text }
    : { state: "failed", text: `Its turn stopped early: ${data.stopReason}. ${text}`.trim() };
}
