import { type Config, type Identity, OpalError } from "@opal/core";

/** Stops two agents from writing to each other for ever. It counts both directions together. */
export class Breaker {
  readonly #now: () => number;
  readonly #sent = new Map<string, number[]>();

  constructor(now: () => number) {
    this.#now = now;
  }

  /** Counts a message, or refuses it. An answer to a request is never refused. */
  pass(
    from: Identity,
    to: Identity,
    isAnswer: boolean,
    { messages, window_seconds }: Config["broker"]["breaker"],
  ): void {
    const pair = from.id < to.id ? from.id + to.id : to.id + from.id;
    const earlier = this.#sent.get(pair) ?? [];
    // Forget the earlier messages if the clock was put back, or they would count for too long.
    const times = (earlier.at(-1) ?? 0) > this.#now() ? [] : earlier;
    const since = this.#now() - window_seconds * 1000;
    const stale = times.findIndex((time) => time > since);
    times.splice(0, stale === -1 ? times.length : stale);
    if (times.length >= messages && !isAnswer) {
      const wait = Math.ceil(((times.at(-messages) ?? since) - since) / 1000);
      throw new OpalError(
        "circuit_open",
        `${from.name} and ${to.name} have exchanged ${messages} messages in ${window_seconds} s.`,
        {
          hint: `That looks like a loop. If it is none, go on in ${wait} s, or use a thread.`,
        },
      );
    }
    times.push(this.#now());
    this.#sent.set(pair, times);
  }
}
