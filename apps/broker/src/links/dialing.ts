import { setTimeout as sleep } from "node:timers/promises";
import { OpalError } from "@opal/core";
import { backOff } from "../timing/pacing.ts";
import type { Attempt, Transport } from "./transport.ts";

/** A connection that ends sooner than this counts as a failed attempt. */
const MIN_CONNECTED_MS = 50;
/** The pause after a refusal is long, because a refusal lasts and many failed logins get a machine banned. */
const REFUSED_DELAY_MS = 300_000;
/** The time limit of a whole attempt, because not every step of connecting has its own. */
const ATTEMPT_MS = 60_000;

const load = async (url: string): Promise<Transport> =>
  url.startsWith("ssh:")
    ? (await import("./ssh/transport.ts")).connectSsh
    : (await import("./nats/transport.ts")).connectNats;

/** Makes one attempt to connect. It fails at the time limit or on abort, even if the transport is stuck. */
function attemptOnce(attempt: Attempt): ReturnType<Transport> {
  let timer: NodeJS.Timeout;
  const givenUp = new Promise<never>((_, reject) => {
    const fail = (why: string) => () => reject(new OpalError("unavailable", why));
    timer = setTimeout(fail(`The connection was not ready within ${ATTEMPT_MS / 1000} s.`), ATTEMPT_MS);
    attempt.over.addEventListener("abort", fail("The connection was closed."));
  });
  const connected = load(attempt.link.url).then((connect) => connect(attempt));
  return Promise.race([connected, givenUp]).finally(() => clearTimeout(timer));
}

/** Keeps one link connected. */
export class Dialer {
  state: "up" | "down" = "down";
  error: OpalError | undefined;
  /** The attempt in progress, or else the last one. */
  attempt: Promise<unknown> = Promise.resolve();
  readonly #setting: Pick<Attempt, "broker" | "network" | "link">;
  readonly #stop = new AbortController();
  #pause = new AbortController();

  constructor(setting: Pick<Attempt, "broker" | "network" | "link">) {
    this.#setting = setting;
  }

  /** Connects and reconnects until `stop`. With `fresh` it gives up if the first attempt fails. */
  async run(fresh: boolean): Promise<void> {
    const { url } = this.#setting.link;
    let failures = 0;
    for (let first = fresh; !this.#stop.signal.aborted; first = false) {
      const over = new AbortController();
      const end = () => over.abort();
      this.#stop.signal.addEventListener("abort", end);
      const attempt = attemptOnce({ ...this.#setting, fresh: first, over: over.signal });
      this.attempt = attempt;
      try {
        const { lost } = await attempt;
        console.error(`${url} is up.`);
        [this.state, this.error, first] = ["up", undefined, false];
        const since = performance.now();
        const cause = await lost;
        if (performance.now() - since > MIN_CONNECTED_MS) failures = 0;
        throw cause;
      } catch (cause) {
        const error = cause instanceof OpalError ? cause : new OpalError("unavailable", OpalError.from(cause).message);
        if (error.message !== this.error?.message) console.error(`${url} is down: ${error.message}`);
        [this.state, this.error] = ["down", error];
      }
      end();
      this.#stop.signal.removeEventListener("abort", end);
      if (first || this.#stop.signal.aborted) return;
      this.#pause = new AbortController();
      const pause =
        this.error.code === "unavailable" ? backOff(failures++) * (0.75 + Math.random() / 2) : REFUSED_DELAY_MS;
      await sleep(pause, undefined, { signal: this.#pause.signal }).catch(() => {});
    }
  }

  /** Connects at once if the link is down. Resolves when the outcome is known. */
  async hurry(): Promise<void> {
    this.#pause.abort();
    await sleep(0);
    await this.attempt.catch(() => {});
    await sleep(0);
  }

  stop(): void {
    this.#stop.abort();
    this.#pause.abort();
  }
}
