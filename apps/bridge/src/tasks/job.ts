import { existsSync } from "node:fs";
import { type AgentSettings, type Assignment, bridgeOperations, type Changes, type Surroundings } from "@opal/client";
import { OpalError, type OpalEvent, projectRoot } from "@opal/core";
import { INTERRUPTED_FOR_TERMINAL } from "../agents/attachment.ts";
import type { Resident } from "../agents/resident.ts";
import type { Roster } from "../agents/roster.ts";
import { prepareExtras } from "../agents/turn-extras.ts";
import type { Bridge } from "../context.ts";
import { briefing, briefingAfterRestart } from "./briefing.ts";
import { rememberPort, reservePort } from "./ports.ts";
import { problemsOf } from "./problems.ts";
import { answerReport, failureReport, outcomeOf, type Report, type TurnEnd } from "./turn-reports.ts";
import { closeWorktree, headOf, openWorktree, saveWork } from "./worktrees.ts";

const MAX_RESUMPTIONS = 2;
const AFTER_TERMINAL =
  "[Opal] The user interrupted you, and has had this session open in a terminal. Finish your mission, heeding what they said there. Your last message is the task's result.";

export interface JobDependencies {
  bridge: Bridge;
  roster: Roster;
  /** The environment that the task inherits from its owner. */
  surroundings?: Surroundings | undefined;
  /** Reports to the broker, waiting for it if it is down, and resolves with the updated task. */
  report(task: Assignment, report: Report): Promise<Assignment>;
  hasSubtasks(taskId: string): boolean;
}

/**
 * Runs one round of one task, from its child's start to its close. Every step is safe to
 * repeat, so after a crash the next bridge runs the job again from the beginning.
 */
export class Job {
  task: Assignment;
  readonly #dependencies: JobDependencies;
  /** The ids of the turns that give the child its mission. */
  readonly #briefings = new Set<string>();
  #wake = () => {};
  #hasChanged = false;

  constructor(dependencies: JobDependencies, task: Assignment) {
    this.#dependencies = dependencies;
    this.task = task;
    rememberPort(task);
  }

  /** Tells the job that its task, a subtask or its child's log may have changed. */
  notifyChange(): void {
    this.#hasChanged = true;
    this.#wake();
  }

  async run(): Promise<void> {
    try {
      if (this.task.state !== "stopping") await this.#watch(await this.#launch());
    } catch (error) {
      await this.#report(failureReport(this.task, error));
    }
    while (this.#dependencies.hasSubtasks(this.task.id)) await this.#untilChange();
    const child = this.#child();
    if (child) await this.#dependencies.roster.close(child);
    await this.#report({ ...(child && this.#childReport(child)), finished: await this.#collect(child) });
  }

  #child(): Resident | undefined {
    return this.#dependencies.roster.named(this.task.childId ?? this.task.child);
  }

  #childReport({ id, record: { sessionId, settings, totals } }: Resident): Report {
    return { facts: { childId: id, sessionId: sessionId || undefined, provider: settings.provider }, usage: totals };
  }

  async #report(report: Report): Promise<void> {
    this.task = await this.#dependencies.report(this.task, report);
  }

  async #untilChange(): Promise<void> {
    if (!this.#hasChanged) await new Promise<void>((resolve) => (this.#wake = resolve));
    this.#hasChanged = false;
  }

  #inRepository<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#dependencies.roster.inOrder(`git ${projectRoot(this.task.cwd)}`, work);
  }

  /** Saves the child's work, and returns where the work is and what went wrong. */
  async #collect(child: Resident | undefined): Promise<Report["finished"]> {
    const { bridge } = this.#dependencies;
    const { denied, warnings } = child ? problemsOf(bridge, this.task, child) : { denied: [], warnings: [] };
    const changes = this.task.worktree ? await this.#saveAndCloseWorktree(warnings) : undefined;
    if (child && !this.task.worktree && !existsSync(this.task.cwd))
      warnings.push(`Its folder ${this.task.cwd} was deleted while the task ran, with whatever it had written there.`);
    return { changes, denied, warnings: warnings.length ? warnings : undefined };
  }

  async #saveAndCloseWorktree(warnings: string[]): Promise<Changes> {
    const { bridge } = this.#dependencies;
    // Report the saved work before removing the worktree, so that the next bridge does not warn that the worktree was
    // lost.
    if (!this.task.changes) await this.#report({ facts: await this.#inRepository(() => saveWork(bridge, this.task)) });
    const { changes: saved = { files: [] }, warnings: earlier = [] } = this.task;
    warnings.push(...earlier);
    return this.#inRepository(() => closeWorktree(bridge, this.task, saved)).catch((error) => {
      warnings.push(`Its worktree could not be removed: ${OpalError.from(error).message}`);
      return { ...saved, worktree: saved.worktree && existsSync(saved.worktree) ? saved.worktree : undefined };
    });
  }

  async #start(): Promise<Resident> {
    const { bridge } = this.#dependencies;
    if (this.task.worktree) {
      const base = this.task.base ?? (await headOf(bridge, this.task));
      await this.#report({ facts: { base, port: await reservePort(this.task) } });
    }
    const warn = (warnings: string[]) => this.#report({ facts: { warnings } });
    const { provider, model, permissions, fallback, history, mission } = this.task;
    const cwd = this.task.worktree
      ? await this.#inRepository(() => openWorktree(bridge, this.task, warn))
      : this.task.cwd;
    if (history && !this.task.sessionId) {
      const { copyHistory } = await import("../agents/history.ts");
      await this.#report({ facts: { sessionId: await copyHistory(bridge, history, provider, cwd, mission) } });
    }
    const { effort, instructions } = this.task.inquiry ?? {};
    const resume = this.task.sessionId;
    const env = this.task.port ? { OPAL_PORT: String(this.task.port) } : undefined;
    const wanted = { provider, model, effort, instructions, permissions, cwd, env, fallback, resume, join: true };
    return this.#startOrDropSession(bridgeOperations.startAgent.input.parse(wanted));
  }

  /**
   * Starts the child. If an earlier round's session was never stored or cannot be loaded, the child starts without it.
   */
  async #startOrDropSession(settings: AgentSettings): Promise<Resident> {
    const { roster, surroundings } = this.#dependencies;
    try {
      return await roster.start(this.task.child, settings, surroundings);
    } catch (error) {
      const mayBeTheSession = ["agent_failed", "unsupported", "not_found"].includes(OpalError.from(error).code);
      if (this.task.round === 1 || !settings.resume || !mayBeTheSession) throw error;
      // If the start failed because this bridge is stopping, the report never returns.
      await this.#report({});
      return roster.start(this.task.child, { ...settings, resume: undefined }, surroundings);
    }
  }

  async #launch(): Promise<Resident> {
    const known = this.#child();
    // A child that was closed before the broker learned its id was cut off while starting, so start a new one.
    const child = known && (this.task.childId || !known.record.closedAt) ? known : await this.#start();
    await this.#report(this.#childReport(child));
    const { cwd, resume } = child.record.settings;
    if (!this.#isStopping()) await this.#brief(child, "mission", briefing(this.task, cwd, Boolean(resume)));
    return child;
  }

  /** Gives the child a prompt that holds its mission, once for each id. */
  async #brief(child: Resident, id: string, text: string): Promise<void> {
    const { store, now } = this.#dependencies.bridge;
    const extras = await prepareExtras(this.task.inquiry ?? {}, now());
    const { turnId } = await store.write(() =>
      store.replays.once({ scope: child.id, operation: "task", id }, {}, () =>
        child.turns.enqueue({ origin: "prompt", text }, extras),
      ),
    );
    this.#briefings.add(turnId);
    child.turns.wake();
  }

  /** Follows the child's log from its start, so that a restarted bridge also sees what happened before the restart. */
  async #watch(child: Resident): Promise<void> {
    const { events } = this.#dependencies.bridge.store;
    const unwatch = events.watch(child.record.key, () => this.notifyChange());
    let cursor = 0;
    let interruptions = 0;
    let begun = false;
    let inLaterTurn = false;
    let turnLeftForTerminal: string | undefined;
    const briefAgain = (id: string) =>
      this.#brief(child, id, briefingAfterRestart(this.task, child.record.settings.cwd));
    let last: TurnEnd | undefined;
    try {
      while (this.task.state !== "stopping") {
        const page = events.read(child.record.key, cursor, 1000, 2 ** 20);
        for (const event of page) {
          cursor = event.seq;
          const isBriefing = this.#briefings.has(event.turnId ?? "");
          if (event.type === "turn/start") {
            last = undefined;
            inLaterTurn = begun && !isBriefing;
            begun ||= isBriefing;
          }
          if (event.type === "turn/end" || event.type === "turn/error") last = event;
          if (
            event.type === "turn/error" &&
            event.data.error.code === "unavailable" &&
            ++interruptions <= MAX_RESUMPTIONS
          ) {
            last = undefined;
            await briefAgain(`after ${event.turnId}`);
          }
          if (event.type === "agent/notice" && event.data.text === INTERRUPTED_FOR_TERMINAL)
            turnLeftForTerminal = event.turnId;
          if (last === event && event.turnId === turnLeftForTerminal) {
            last = undefined;
            await this.#brief(child, `terminal ${event.turnId}`, AFTER_TERMINAL);
          }
          // Mail has woken a program that could not resume the conversation, and so knows nothing of the mission.
          if (event.type === "agent/start" && !event.data.resumed && inLaterTurn)
            await briefAgain(`start ${event.seq}`);
          // The question of `opal ask` is settled by its own turn, whatever mail the child gets afterwards.
          if (last === event && isBriefing && this.task.inquiry)
            return await this.#report(answerReport(this.task, last));
          // Report a failed mission at once, so that a later turn about something else cannot count as its success.
          if (last === event && isBriefing && outcomeOf(last)?.state === "failed")
            await this.#report({ ...this.#childReport(child), outcome: outcomeOf(last) });
          await this.#relay(child, event);
        }
        if (page.length) continue;
        this.#answer(child);
        if (child.isFullyClosed && last?.type !== "turn/error")
          throw new OpalError("agent_failed", `${child.name} was closed.`);
        if (last && !this.task.inquiry && !child.turns.running && !child.turns.queued && !child.attachment.isClaimed)
          await this.#report({ ...this.#childReport(child), outcome: outcomeOf(last) });
        if (!this.#isStopping()) await this.#untilChange();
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
    if (this.task.inquiry) {
      // The command holds up its agent, and has no terminal to ask in. So it refuses at once, as it does in a script.
      if (type === "permission/request" && isOpen(data.requestId))
        child.requests.decide(data.requestId, { decision: "deny" });
      if (type === "question/request" && isOpen(data.requestId)) child.requests.answer(data.requestId, []);
      return;
    }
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
