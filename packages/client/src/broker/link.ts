import { type FSWatcher, watch } from "node:fs";
import { dirname } from "node:path";
import { type Env, OpalError, opalHome } from "@opal/core";
import { daemonFiles } from "../daemons/places.ts";
import { type BrokerCall, type Connection, Disconnected, openConnection } from "./connection.ts";

const CALL_TIMEOUT_MS = 5000;
const MAX_BACKOFF_MS = 30_000;

interface Purpose {
  /** The first calls on every new connection. */
  greet(call: BrokerCall): Promise<unknown>;
  /** Called when there may be something to fetch: on a notice, and after every connection. */
  onWake(): void;
}

/**
 * A connection to the broker that reconnects by itself. It restarts a broker that died, but waits for one that was
 * stopped.
 */
export class BrokerLink {
  readonly #env: Env;
  readonly #purpose: Purpose;
  #connection: Connection | undefined;
  #opening: Promise<void> | undefined;
  #wakeUp: { timer?: NodeJS.Timeout; watcher?: FSWatcher } = {};
  #failures = 0;
  #brokerStopped = false;
  #closed = false;

  constructor(env: Env, purpose: Purpose) {
    this.#env = env;
    this.#purpose = purpose;
  }

  /** Connects now, starting the broker if need be. */
  async open(): Promise<void> {
    if (!this.#connection) await this.#open(true);
  }

  /** Connects in the background, however long that takes. */
  reattach(): void {
    if (this.#closed || this.#connection) return;
    this.#open(!this.#brokerStopped).catch(() => this.#awaitBroker());
  }

  /** Connects in the background, but only once somebody else has started a broker. */
  followBroker(): void {
    this.#brokerStopped = true;
    this.reattach();
  }

  /** Calls the broker, and fails at once while it is disconnected. A call that hangs soon closes the connection. */
  readonly call: BrokerCall = (name, input) =>
    this.#connection ? promptly(this.#connection)(name, input) : Promise.reject(new Disconnected());

  close(): void {
    this.#closed = true;
    this.#stopWaiting();
    this.#connection?.close();
  }

  #open(start: boolean): Promise<void> {
    this.#opening ??= this.#connect(start).finally(() => {
      this.#opening = undefined;
    });
    return this.#opening;
  }

  async #connect(start: boolean): Promise<void> {
    const connection = await openConnection(this.#env, {
      start,
      onNotice: (notice) => {
        if (notice === "mail") this.#purpose.onWake();
        else this.#brokerStopped = true;
      },
      onClose: () => {
        if (this.#connection !== connection) return;
        this.#connection = undefined;
        this.#awaitBroker();
      },
    });
    try {
      await this.#purpose.greet(promptly(connection));
      if (this.#closed) throw new OpalError("unavailable", "The connection is no longer wanted.");
    } catch (error) {
      connection.close();
      throw error;
    }
    this.#connection = connection;
    this.#failures = 0;
    this.#brokerStopped = false;
    this.#stopWaiting();
    this.#purpose.onWake();
  }

  #awaitBroker(): void {
    if (this.#closed) return;
    clearTimeout(this.#wakeUp.timer);
    const delay = Math.min(25 * 2 ** this.#failures++, MAX_BACKOFF_MS);
    if (!this.#brokerStopped || delay < MAX_BACKOFF_MS) this.#wakeUp.timer = setTimeout(() => this.reattach(), delay);
    try {
      // A new broker announces itself by writing its record.
      this.#wakeUp.watcher ??= watch(dirname(daemonFiles(opalHome(this.#env), "broker").record), (_, file) => {
        if (file === "broker.json") this.reattach();
      });
    } catch {
      // Opal's home has been deleted, so there is no broker to wait for.
    }
  }

  #stopWaiting(): void {
    clearTimeout(this.#wakeUp.timer);
    this.#wakeUp.watcher?.close();
    this.#wakeUp = {};
  }
}

function promptly(connection: Connection): BrokerCall {
  return (name, input) => {
    const timer = setTimeout(connection.close, CALL_TIMEOUT_MS);
    return connection.call(name, input).finally(() => clearTimeout(timer));
  };
}
