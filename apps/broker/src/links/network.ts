import type { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { OpalError } from "@opal/core";
import type { HostRecord } from "@opal/store";
import type { Broker, Handler } from "../context.ts";
import { announce } from "../mail/posting.ts";
import { announceTaskChange } from "../tasks/records.ts";
import { answerHello, answerJoin, introduce, type JoinOptions } from "./handshake.ts";
import { receive } from "./incoming.ts";
import { type Progress, pump } from "./outgoing.ts";
import type { Deliver } from "./protocol.ts";
import { forgetHost } from "./remote-agents.ts";
import { serveCalls } from "./serving.ts";
import { Session } from "./session.ts";

const RETRY_MS = 2000;

interface Route {
  /**
   * The open sessions, of which the last is used. There are several if both machines connect, or an old one has not
   * timed out yet.
   */
  sessions: Session[];
  progress: Progress;
  pumping?: AbortController;
  error?: OpalError | undefined;
}

/** The sessions with linked hosts, and the flow of mail to each. */
export class Network {
  /** Why a machine of a fleet could not join. Nobody waits for that handshake, so it is kept for the status. */
  readonly refused = new Map<string, { url: string; error: OpalError }>();
  readonly #broker: Broker;
  readonly #operations: Handler[];
  readonly #routes = new Map<string, Route>();
  /**
   * The mailbox of each link, which takes mail for a host even while it is away. The value is undefined while the link
   * is down.
   */
  readonly #mailboxes = new Map<string, ((host: HostRecord) => Deliver) | undefined>();
  readonly #open = new Set<Session>();
  #stopped = false;

  constructor(broker: Broker, operations: Handler[]) {
    this.#broker = broker;
    this.#operations = operations;
  }

  sessionWith(hostId: string): Session | undefined {
    return this.#routes.get(hostId)?.sessions.at(-1);
  }

  statusOf(hostId: string) {
    const { progress, error } = this.#routeTo(hostId);
    return { waiting: this.#broker.store.outbox.countMail(hostId, progress.seq), error };
  }

  /** Begins a session on a stream that this broker has opened. */
  async dial(stream: Duplex, options: JoinOptions): Promise<Session> {
    const serve = this.#server(() => host);
    const session = this.#track(new Session(stream, (method, params) => serve(session, method, params)));
    const host = this.#recordingRefusal(options, async () => introduce(this.#broker, session, options));
    try {
      this.#join(await host, session);
      return session;
    } catch (error) {
      session.close(OpalError.from(error));
      throw error;
    }
  }

  /** Serves a stream that another broker has opened. */
  accept(stream: Duplex, options: JoinOptions): void {
    let greeted = false;
    let host: Promise<HostRecord> | undefined;
    const serve = this.#server(() => host);
    const session: Session = this.#track(
      new Session(stream, async (method, params) => {
        if (method === "hello" && !greeted) {
          const reply = await this.#recordingRefusal(options, async () => answerHello(this.#broker, params));
          greeted = true;
          return reply;
        }
        if (method !== "join" || !greeted || host) return serve(session, method, params);
        host = this.#recordingRefusal(options, async () => answerJoin(this.#broker, params, options));
        return this.#join(await host, session);
      }),
    );
  }

  setMailbox(url: string, mailbox: ((host: HostRecord) => Deliver) | undefined): void {
    this.#mailboxes.set(url, mailbox);
    if (!this.#stopped)
      for (const host of this.#broker.store.hosts.list()) if (host.url === url) this.#reroute(host.id);
  }

  /** Unlinks a host. Its agents leave the directory, and whoever waits for one of them is told. */
  async forget(host: HostRecord): Promise<void> {
    const broker = this.#broker;
    announce(broker, ...(await broker.store.write(() => forgetHost(broker, host))));
    announceTaskChange(broker);
    const { sessions, pumping } = this.#routeTo(host.id);
    pumping?.abort();
    // Close the sessions later, so that the reply to the host's `bye` goes out first.
    setImmediate(() => {
      for (const session of [...sessions]) session.close();
    });
  }

  stop(): void {
    this.#stopped = true;
    for (const { pumping } of this.#routes.values()) pumping?.abort();
    for (const session of this.#open) session.close();
  }

  #server(joined: () => Promise<HostRecord> | undefined) {
    const calls = serveCalls(this.#broker, this.#operations);
    return async (session: Session, method: string, params: unknown): Promise<unknown> => {
      const enrolled = await joined();
      if (!enrolled) throw new OpalError("invalid_input", "A link begins with `hello` and `join`.");
      // Read the host again, because it may have been renamed since it joined.
      const host = this.#broker.store.hosts.byId(enrolled.id) ?? enrolled;
      if (method === "deliver") return receive(this.#broker, host, params);
      if (method === "call") return calls.perform(host, params, session.closed);
      if (method === "abandon") return calls.abandon(params);
      if (method === "bye") return this.forget(host);
      throw new OpalError("not_found", `A link has no request called ${JSON.stringify(method)}.`);
    };
  }

  async #recordingRefusal<Result>(
    { proof, name = "", url = "" }: JoinOptions,
    step: () => Promise<Result>,
  ): Promise<Result> {
    this.refused.delete(name);
    return step().catch((cause) => {
      const error = OpalError.from(cause);
      if (proof && error.code !== "unavailable") this.refused.set(name, { url, error });
      throw error;
    });
  }

  #track(session: Session): Session {
    this.#open.add(session);
    session.closed.addEventListener("abort", () => this.#open.delete(session));
    return session;
  }

  #routeTo(hostId: string): Route {
    const route = this.#routes.get(hostId) ?? { sessions: [], progress: { seq: 0 } };
    this.#routes.set(hostId, route);
    return route;
  }

  #join({ id }: HostRecord, session: Session): void {
    if (session.closed.aborted) return;
    const { sessions } = this.#routeTo(id);
    sessions.push(session);
    session.closed.addEventListener("abort", () => {
      sessions.splice(sessions.indexOf(session), 1);
      this.#reroute(id);
    });
    this.#reroute(id);
  }

  #reroute(hostId: string): void {
    if (this.#stopped) return;
    const { store, presence } = this.#broker;
    const route = this.#routeTo(hostId);
    const session = this.sessionWith(hostId);
    const host = store.hosts.byId(hostId);
    presence.setReachable(hostId, Boolean(session));
    route.pumping?.abort();
    route.error = undefined;
    if (!host) return;
    const direct: Deliver | undefined = session && ((batch) => session.request("deliver", batch));
    // A link with a mailbox always uses it, because mail sent through the session would overtake what the mailbox
    // holds.
    const url = host.url ?? "";
    const deliver = this.#mailboxes.has(url) ? this.#mailboxes.get(url)?.(host) : direct;
    if (!deliver) return;
    route.pumping = new AbortController();
    void this.#keepPumping(host, route, deliver, route.pumping.signal);
  }

  async #keepPumping(host: HostRecord, route: Route, deliver: Deliver, stop: AbortSignal): Promise<void> {
    const tracked: Deliver = async (batch) => {
      await deliver(batch);
      route.error = undefined;
    };
    while (!stop.aborted) {
      await pump(this.#broker, host.id, tracked, route.progress, stop).catch((cause) => {
        if (stop.aborted) return;
        const error = OpalError.from(cause);
        if (error.message !== route.error?.message) console.error(`Mail for ${host.name} waits: ${error.message}`);
        route.error = error;
        return sleep(RETRY_MS, undefined, { signal: stop }).catch(() => {});
      });
    }
  }
}
