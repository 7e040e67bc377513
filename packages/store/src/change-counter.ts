import { randomUUID } from "node:crypto";

/** Lets a client find out whether a daemon's data may have changed. No value repeats, even after a restart. */
export class ChangeCounter {
  readonly #instanceId = randomUUID().slice(0, 8);
  readonly #waiting = new Set<() => void>();
  #count = 0;

  get current(): string {
    return `${this.#instanceId}-${this.#count}`;
  }

  advance(): void {
    this.#count++;
    for (const finish of this.#waiting) finish();
  }

  /** Waits up to `waitMs` for the counter to differ from `known`, and returns its current value. */
  async after(known: string | undefined, waitMs: number, signal: AbortSignal): Promise<string> {
    if (known !== this.current || !waitMs || signal.aborted) return this.current;
    await new Promise<void>((resolve) => {
      const finish = () => {
        clearTimeout(timer);
        signal.removeEventListener("abort", finish);
        this.#waiting.delete(finish);
        resolve();
      };
      const timer = setTimeout(finish, waitMs);
      signal.addEventListener("abort", finish);
      this.#waiting.add(finish);
    });
    return this.current;
  }
}
