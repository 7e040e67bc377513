import { existsSync } from "node:fs";
import { bridgeWantedFile, isUninstalled, runningDaemon, startDaemon } from "@opal/client";
import { type Implementation, OpalError } from "@opal/core";
import type { Broker, Peer } from "../context.ts";
import { tasksOf } from "../tasks/states.ts";

/** How long callers wait for a new bridge's agents to attach. One that the bridge no longer knows never does. */
const ATTACH_MS = 10_000;
/** How often one connection's calls look whether the bridge is still there. */
const LOOK_EVERY_MS = 1000;

type Operation = Implementation<Broker & { peer: Peer }>;

/** Has the bridge started again if it went without being stopped, as in a reboot, and left agents or tasks behind. */
export class BridgeRevival {
  readonly #broker: Broker;
  readonly #lookedAt = new WeakMap<Peer, number>();
  #underWay: Promise<void> | undefined;

  constructor(broker: Broker) {
    this.#broker = broker;
  }

  /** Begins a revival if one is needed. Returns the one that is under way, which never fails. */
  begin(): Promise<void> | undefined {
    if (!this.#underWay && this.#isNeeded()) {
      this.#underWay = this.#revive()
        .catch((error) => console.error(`The bridge could not be started again: ${OpalError.from(error).message}`))
        .finally(() => {
          this.#underWay = undefined;
        });
    }
    return this.#underWay;
  }

  /** The same operation, performed only once the bridge's agents are back. */
  before({ operation, run }: Operation): Operation {
    return {
      operation,
      run: (context, input) => {
        const revival = this.#isTimeToLook(context.peer) ? this.begin() : this.#underWay;
        return revival ? revival.then(() => run(context, input)) : run(context, input);
      },
    };
  }

  #isTimeToLook(peer: Peer): boolean {
    const now = performance.now();
    if (now - (this.#lookedAt.get(peer) ?? -Infinity) < LOOK_EVERY_MS) return false;
    this.#lookedAt.set(peer, now);
    return true;
  }

  #isNeeded(): boolean {
    const { home } = this.#broker;
    if (!existsSync(bridgeWantedFile(home)) || isUninstalled(home) || runningDaemon("bridge", process.env))
      return false;
    return this.#residents().length > 0 || tasksOf(this.#broker).unfinished().length > 0;
  }

  #residents() {
    return this.#broker.store.agents.list().filter(({ kind }) => kind === "resident");
  }

  async #revive(): Promise<void> {
    const { store, presence } = this.#broker;
    await startDaemon("bridge", process.env);
    const patience = AbortSignal.timeout(ATTACH_MS);
    // Each attachment is a commit, and so a new edition.
    while (!patience.aborted && this.#residents().some(({ id }) => !presence.hasHost(id)))
      await store.changes.after(store.changes.current, ATTACH_MS, patience);
  }
}
