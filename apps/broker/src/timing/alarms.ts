import { setDeadline } from "@opal/core";

const RETRY_MS = 10_000;

/** Named timers. An idle broker has timers only for work that is really due. */
export class Alarms {
  readonly #now: () => number;
  readonly #set = new Map<string, { at: number; cancel(): void }>();
  #stopped = false;

  constructor(now: () => number) {
    this.#now = now;
  }

  /**
   * Rings when the wall clock reaches `at`, unless the alarm of that name is set to ring sooner. If `ring` fails, as on a
   * full disk, it rings again. A `chore` may ring late after a laptop's sleep, and so costs nothing while it waits.
   */
  set(name: string, at: number, ring: () => unknown, { chore = false } = {}): void {
    const earlier = this.#set.get(name);
    if (this.#stopped || (earlier && earlier.at <= at)) return;
    earlier?.cancel();
    const fire = async () => {
      this.#set.delete(name);
      try {
        await ring();
      } catch (error) {
        console.error(error);
        this.set(name, this.#now() + RETRY_MS, ring, { chore });
      }
    };
    const timer = chore ? setTimeout(fire, Math.max(0, at - this.#now())) : undefined;
    this.#set.set(name, { at, cancel: timer ? () => clearTimeout(timer) : setDeadline(at, this.#now, fire) });
  }

  stop(): void {
    this.#stopped = true;
    for (const { cancel } of this.#set.values()) cancel();
  }
}
