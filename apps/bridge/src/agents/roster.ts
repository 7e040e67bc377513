import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { type AgentSettings, newCredential, type Surroundings, SurroundingsFiles } from "@opal/client";
import { findAgent, loadConfig, OpalError, projectRoot } from "@opal/core";
import { isRunning, type ProcessRef } from "@opal/platform";
import { resolveProvider } from "@opal/vendors";
import pLimit, { type LimitFunction } from "p-limit";
import type { Bridge } from "../context.ts";
import { withSurroundings } from "../homes/environment.ts";
import { locateHome } from "../homes/places.ts";
import { Mailbox } from "../mail/mailbox.ts";
import type { AttachRequest } from "./attachment.ts";
import { Resident } from "./resident.ts";
import type { TerminalLaunch } from "./terminal-launch.ts";

const CLOSED_KEPT_MS = 7 * 24 * 3600 * 1000;
/** How often the bridge checks whether the command that owns an agent is still running. */
const CALLER_CHECK_MS = 1000;

const isOpen = ({ record }: Resident) => !record.closedAt;
const asJson = (value: object) => JSON.parse(JSON.stringify(value));

function nameTaken({ name, record }: Resident, cwd: string): OpalError {
  const project = projectRoot(record.settings.cwd);
  if (project !== projectRoot(cwd)) {
    return new OpalError("name_taken", `The name ${name} belongs to an agent of another project, ${project}.`, {
      hint: "Names hold across all projects, so choose another name for this agent.",
    });
  }
  return new OpalError("name_taken", `There is already an agent called ${name}, with other settings.`, {
    hint: `Choose another name, or run \`opal agent close ${name}\`.`,
  });
}

function sessionHeld({ name, attachment }: Resident): OpalError {
  return new OpalError("session_open", `${name} holds that session.`, {
    hint: attachment.isClaimed
      ? `Quit the terminal that is attached to ${name} first.`
      : `Run \`opal agent close ${name}\` first.`,
  });
}

/** All the bridge's agents. A closed agent is kept for a week, so that its events can still be read. */
export class Roster {
  readonly #bridge: Bridge;
  readonly #surroundings: SurroundingsFiles;
  readonly #residents = new Map<Resident, Mailbox | undefined>();
  /** One queue for each name that `inOrder` is working on. A queue is removed when it is empty. */
  readonly #queues = new Map<string, LimitFunction>();
  readonly #starting = new Set<Resident>();
  /** Agents that are still starting count against `max_agents` too. */
  #startsUnderWay = 0;

  constructor(bridge: Bridge) {
    this.#bridge = bridge;
    this.#surroundings = new SurroundingsFiles(bridge.home, "agents");
  }

  /** Takes over the agents of an earlier bridge. */
  async restore(): Promise<void> {
    await this.#forgetOld();
    const recoveries = this.#bridge.store.residents.list().map(async (record) => {
      const { key, credential, name, settings } = record;
      const mailbox = credential ? new Mailbox(this.#bridge, credential, name, settings) : undefined;
      if (mailbox) mailbox.agentKey = key;
      const surroundings = this.#surroundings.read(record.id);
      const resident = new Resident(withSurroundings(this.#bridge, surroundings), record, mailbox);
      this.#residents.set(resident, mailbox);
      if (record.closedAt && !credential && !record.tree) return;
      const caller = surroundings?.closeWith;
      // Mark the agent as closed before it recovers. Otherwise it would run a queued turn that nobody is waiting for.
      if (caller && !isRunning(caller)) record.closedAt ??= this.#bridge.now();
      await resident.recover();
      // The previous bridge ended while it was starting or closing this agent.
      if (!record.sessionId || record.closedAt) return resident.close().catch(console.error);
      if (caller) this.#closeWith(caller, resident);
      mailbox?.host.reattach();
    });
    await Promise.all(recoveries);
    this.#surroundings.keepOnly(this.list().map(({ id }) => id));
  }

  list(): Resident[] {
    return [...this.#residents.keys()].filter(isOpen);
  }

  /** Returns the open agent with exactly this name or id, or else the latest closed agent that had it. */
  named(ref: string): Resident | undefined {
    const holders = [...this.#residents.keys()].filter(({ id, name }) => id === ref || name === ref);
    return holders.find(isOpen) ?? holders.at(-1);
  }

  /** Finds an agent as `named` does, or else by a unique prefix among the open agents. Throws if there is none. */
  find(ref: string): Resident {
    return this.named(ref) ?? findAgent(this.list(), ref, "`opal agent list` shows the agents.");
  }

  start(name: string | undefined, settings: AgentSettings, surroundings?: Surroundings): Promise<Resident> {
    return this.inOrder(name, async () => {
      const existing = this.list().find((resident) => resident.name === name);
      if (!existing) {
        this.#startsUnderWay++;
        return this.#create(name, settings, surroundings).finally(() => this.#startsUnderWay--);
      }
      // A different browser address does not make the settings different, because the address changes with each window.
      const { cdpEndpoint } = settings;
      const same = isDeepStrictEqual(
        asJson({ ...existing.record.settings, ...(cdpEndpoint && { cdpEndpoint }) }),
        asJson(settings),
      );
      if (same && (!cdpEndpoint || (await existing.bindBrowser(cdpEndpoint)))) return existing;
      throw nameTaken(existing, settings.cwd);
    });
  }

  /** Lends an agent's session to a terminal. A closed agent's session can be opened too, such as a finished task's. */
  async attach(resident: Resident, request: AttachRequest, disconnected: AbortSignal): Promise<TerminalLaunch> {
    // Wait for a switch or a close that is under way. The queue is not held, so that a close need not wait for a turn.
    await this.inOrder(resident.name, async () => {});
    const holder = this.#holderOf(resident.record.sessionId);
    if (holder && holder !== resident) throw sessionHeld(holder);
    return resident.attachment.open(request, disconnected);
  }

  close(resident: Resident): Promise<void> {
    return this.inOrder(resident.name, async () => {
      if (isOpen(resident)) await resident.close().then(() => this.#surroundings.remove(resident.id));
      await this.#forgetOld();
    });
  }

  async halt(): Promise<void> {
    await Promise.all([...this.list(), ...this.#starting].map((resident) => resident.halt()));
    for (const mailbox of this.#residents.values()) mailbox?.host.close();
  }

  /** Runs `change` after all earlier changes with the same name have ended. Without a name, it runs at once. */
  inOrder<Result>(name: string | undefined, change: () => Promise<Result>): Promise<Result> {
    if (name === undefined) return change();
    const queue = this.#queues.get(name) ?? pLimit(1);
    this.#queues.set(name, queue);
    return queue(change).finally(() => {
      const isEmpty = !queue.activeCount && !queue.pendingCount;
      if (isEmpty && this.#queues.get(name) === queue) this.#queues.delete(name);
    });
  }

  /** Returns the agent that has this session open, under the bridge or in a terminal. */
  #holderOf(sessionId: string): Resident | undefined {
    const active = [...this.#residents.keys()].filter((resident) => isOpen(resident) || resident.attachment.isClaimed);
    return [...active, ...this.#starting].find(
      ({ record }) => (record.sessionId || record.settings.resume) === sessionId,
    );
  }

  /** Closes the agent when the caller exits. This polls, because only a process's parent is notified of its exit. */
  #closeWith(caller: ProcessRef, resident: Resident): void {
    const timer = setInterval(() => {
      if (isOpen(resident) && isRunning(caller)) return;
      clearInterval(timer);
      if (isOpen(resident)) this.close(resident).catch(console.error);
    }, CALLER_CHECK_MS).unref();
  }

  async #forgetOld(): Promise<void> {
    const { store, now } = this.#bridge;
    const keys = await store.write(() => store.forgetBefore(now() - CLOSED_KEPT_MS));
    for (const resident of this.#residents.keys())
      if (keys.includes(resident.record.key)) this.#residents.delete(resident);
  }

  async #create(wanted: string | undefined, settings: AgentSettings, surroundings?: Surroundings): Promise<Resident> {
    const bridge = withSurroundings(this.#bridge, surroundings);
    const { store, home, env, now } = bridge;
    // Validate the settings before the agent joins the broker, so that a typing mistake leaves no trace there.
    resolveProvider(settings.provider, loadConfig(home), env, settings.program).command();
    for (const provider of settings.fallback ?? []) resolveProvider(provider, loadConfig(home), env).command();
    locateHome(bridge, settings, "");
    if (!existsSync(`${settings.cwd}/.`)) throw new OpalError("invalid_input", `cwd: ${settings.cwd} is not a folder`);
    const { max_agents } = this.#bridge.limits();
    if (this.list().length + this.#startsUnderWay > max_agents) {
      throw new OpalError("capacity_exceeded", `The bridge has reached its limit of ${max_agents} agents.`, {
        hint: "Close one, or raise max_agents under [bridge] in config.toml.",
      });
    }
    const credential = settings.join ? newCredential() : null;
    const mailbox = credential ? new Mailbox(this.#bridge, credential, wanted, settings) : undefined;
    const ownId = randomUUID();
    const { id, name } = (await mailbox?.host.attach()) ?? {
      id: ownId,
      name: wanted ?? `${settings.provider}-${ownId.slice(0, 8)}`,
    };
    const totals = { turns: 0, inputTokens: 0, cachedInputTokens: 0, outputTokens: 0 };
    const record = {
      key: 0,
      id,
      name,
      settings,
      credential,
      sessionId: "",
      tree: null,
      launchInfo: {},
      totals,
      createdAt: now(),
      closedAt: null,
    };
    const resident = new Resident(bridge, record, mailbox);
    const holder = settings.resume && this.#holderOf(settings.resume);
    this.#starting.add(resident);
    try {
      if (holder) throw sessionHeld(holder);
      // Store the agent's own variables too, because the tasks that it delegates inherit them from this file.
      if (surroundings) this.#surroundings.write(id, { ...surroundings, env: { ...env, ...settings.env } });
      record.key = await store.write(() => store.residents.add(record));
      if (mailbox) mailbox.agentKey = record.key;
      await resident.start();
      this.#residents.set(resident, mailbox);
      if (surroundings?.closeWith) this.#closeWith(surroundings.closeWith, resident);
      store.changes.advance();
      return resident;
    } catch (error) {
      await resident.close().catch(console.error);
      this.#surroundings.remove(id);
      await store.write(() => store.residents.remove(record.key));
      throw error;
    } finally {
      this.#starting.delete(resident);
    }
  }
}
