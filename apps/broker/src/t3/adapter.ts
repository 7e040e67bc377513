import { existsSync, type FSWatcher, watch } from "node:fs";
import { basename, dirname } from "node:path";
import { HUMAN, OpalError } from "@opal/core";
import { isRunning } from "@opal/platform";
import { backOff, serially } from "../timing/pacing.ts";
import { ActivityFeed } from "./activity.ts";
import { connect } from "./connection.ts";
import { identify, runningServers } from "./discovery.ts";
import { request, TIMEOUT_MS } from "./http.ts";
import { type BrokerServices, Installation, type Place, type Server } from "./installation.ts";
import { retire } from "./membership.ts";
import { runtimeFile } from "./paths.ts";
import { Roster } from "./roster.ts";
import type { T3Status } from "./status.ts";
import { issueToken, revokeToken } from "./tokens.ts";

/** Issues a token, and checks that the running T3 accepts it. */
async function obtainToken(place: Place, known: Server[]) {
  const servers = runningServers(place.home, known);
  const { origin, environmentId } = await identify(place.home, servers);
  const session = await issueToken(place);
  await request(origin, "/api/auth/websocket-ticket", { method: "POST", token: session.token }).catch(async (error) => {
    await revokeToken(place, session);
    throw error;
  });
  return { ...place, environmentId, session, servers };
}

/**
 * Keeps Opal connected to T3 whenever T3 runs. At other times it only watches the file in which T3 announces itself.
 */
export class Adapter {
  readonly #services: BrokerServices;
  readonly #installation: Installation;
  readonly #activityFeed: ActivityFeed;
  readonly #enqueue = serially();
  #life: AbortController | undefined;
  #link: { roster: Roster; server: Server & { version: string } } | undefined;
  #problem: OpalError | undefined;
  #watcher: FSWatcher | undefined;
  #timer: NodeJS.Timeout | undefined;
  #failures = 0;
  #stopped = false;

  private constructor(services: BrokerServices, installation: Installation) {
    this.#services = services;
    this.#installation = installation;
    this.#activityFeed = new ActivityFeed(services.now());
  }

  static async install(services: BrokerServices, place: Place): Promise<Adapter> {
    const admitted = await obtainToken(place, []);
    await new Installation(services.home, { version: 1, ...admitted, members: {} }).save().catch(async (error) => {
      await revokeToken(place, admitted.session);
      throw error;
    });
    return Adapter.resume(services);
  }

  static resume(services: BrokerServices): Adapter {
    const adapter = new Adapter(services, Installation.read(services.home));
    adapter.#start();
    return adapter;
  }

  /** Takes a new token, and keeps the agents. */
  async reinstall(place: Place): Promise<void> {
    const { state } = this.#installation;
    if (place.home !== state.home) {
      throw new OpalError("conflict", `Opal has joined the T3 Code in ${state.home}, and joins one at a time.`, {
        hint: "Run `opal t3 remove` first.",
      });
    }
    const admitted = await obtainToken(place, state.servers);
    await this.stop();
    const { session } = state;
    Object.assign(state, admitted);
    await this.#installation.save().finally(() => this.#start());
    await revokeToken(place, session);
  }

  /** Returns the status, after any attempt to connect that is in progress. */
  status(): Promise<T3Status> {
    return this.#enqueue(() => {
      const { home, members, servers } = this.#installation.state;
      const { server, roster } = this.#link ?? {};
      const running = servers.filter(isRunning);
      const first = server ?? running.at(-1);
      return {
        installed: true,
        home,
        connected: server && { pid: server.pid, origin: server.origin, version: server.version },
        conversations: roster?.size ?? 0,
        pending: Object.values(members).filter(({ delivery }) => delivery).length,
        others: running.filter(({ pid }) => pid !== first?.pid).map(({ pid, origin }) => ({ pid, origin })),
        problem: this.#problem?.toJSON(),
      };
    });
  }

  /** Returns a warning if the token could not be revoked. */
  async remove(): Promise<string | undefined> {
    await this.stop();
    const { state } = this.#installation;
    for (const id of Object.keys(state.members)) await retire(this.#services, this.#installation, id, undefined);
    const warning = await revokeToken(state, state.session);
    this.#installation.delete();
    return warning;
  }

  stop(): Promise<void> {
    this.#stopped = true;
    this.#life?.abort(new OpalError("unavailable", "T3 support is stopping."));
    return this.#enqueue(() => {
      this.#watcher?.close();
      this.#watcher = undefined;
      clearTimeout(this.#timer);
    });
  }

  #start(): void {
    this.#stopped = false;
    this.#look();
  }

  #look(): void {
    void this.#enqueue(async () => {
      if (this.#stopped) return;
      clearTimeout(this.#timer);
      try {
        await this.#survey();
        if (!this.#life) await this.#connect();
      } catch (error) {
        if (this.#link) console.error(error);
        else if (this.#life) this.#life.abort(error);
        else this.#problem = OpalError.from(error);
      }
    });
  }

  async #survey(): Promise<void> {
    const { state } = this.#installation;
    const path = runtimeFile(state.home);
    if (!existsSync(dirname(path))) {
      throw new OpalError("not_found", `T3 Code's data is no longer in ${dirname(path)}.`, {
        hint: "Run `opal t3 remove`, and `opal t3 install` once T3 Code runs again.",
      });
    }
    this.#watcher ??= watch(dirname(path), (_, name) => name === basename(path) && this.#look()).on(
      "error",
      console.error,
    );
    const servers = runningServers(state.home, state.servers);
    const isNew = servers.some(({ pid }) => !state.servers.some((known) => known.pid === pid));
    state.servers = servers;
    if (!isNew) return;
    await this.#installation.save();
    if (servers.length < 2) return;
    const pids = servers.map(({ pid }) => pid).join(" and ");
    const text = `More than one T3 Code runs on the data in ${state.home}, as processes ${pids}. They can damage it, so quit all but one.`;
    await this.#services.tell(HUMAN.id, text);
  }

  async #connect(): Promise<void> {
    const life = new AbortController();
    let roster: Roster | undefined;
    this.#life = life;
    life.signal.addEventListener("abort", () => void this.#enqueue(() => this.#recover(life.signal.reason, roster)));
    const connection = await connect(this.#installation, life);
    const context = {
      services: this.#services,
      installation: this.#installation,
      connection,
      activityFeed: this.#activityFeed,
    };
    const opened = new Roster(context);
    roster = opened;
    await new Promise<void>((resolve, reject) => {
      life.signal.throwIfAborted();
      const timer = setTimeout(
        reject,
        TIMEOUT_MS,
        new OpalError("unavailable", "T3 Code does not list its conversations."),
      );
      life.signal.addEventListener("abort", () => {
        clearTimeout(timer);
        void opened.close();
        reject(life.signal.reason);
      });
      connection.follow((items) => {
        clearTimeout(timer);
        opened.apply(items).then(resolve, connection.end);
      });
    });
    this.#link = { roster, server: connection.server };
    this.#problem = undefined;
    this.#failures = 0;
  }

  async #recover(reason: unknown, roster: Roster | undefined): Promise<void> {
    await roster?.close();
    const wasConnected = Boolean(this.#link);
    this.#life = undefined;
    this.#link = undefined;
    this.#problem = OpalError.from(reason);
    // After a refusal, Opal tries again only when T3 restarts or the user installs again.
    const refused = ["unauthorized", "forbidden", "conflict", "version_mismatch", "install_failed"];
    if (this.#stopped || refused.includes(this.#problem.code)) return;
    if (wasConnected || this.#installation.state.servers.length)
      this.#timer = setTimeout(() => this.#look(), backOff(this.#failures++));
  }
}
