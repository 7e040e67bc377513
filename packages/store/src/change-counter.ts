import { randomUUID } from "node:crypto";

/** Tells whether what a daemon holds may have changed. No edition comes again, not even after a restart. */
export class ChangeCounter {
  readonly #life = randomUUID().slice(0, 8);
  readonly #waiting = new Set<() => void>();
  #count = 0;

  get current(): string {
    return `${this.#life}-${this.#count}`;
  }

  advance(): void {
    this.#count++;
    for (const finish of this.#waiting) finish();
  }

  /** The present edition, after waiting up to `waitMs` for one other than `known`. */
  async after(known: string | undefined, waitMs: number, gone: AbortSignal): Promise<string> {
    if (known !== this.current || !waitMs || gone.aborted) return this.current;
    await new Promise<void>((resolve) => {
      const finish = () => {
        clearTimeout(timer);
        gone.removeEventListener("abort", finish);
        this.#waiting.delete(finish);
        resolve();
      };
      const timer = setTimeout(finish, waitMs);
      gone.addEventListener("abort", finish);
      this.#waiting.add(finish);
    });
    return this.current;
  }
}
