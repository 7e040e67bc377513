import { EventEmitter } from "node:events";

/** Lets callers wait for a request to be closed. */
export class Answers {
  readonly #closings = new EventEmitter().setMaxListeners(0);

  announce(requestSeq: number): void {
    this.#closings.emit(String(requestSeq));
  }

  isAwaited(requestSeq: number): boolean {
    return this.#closings.listenerCount(String(requestSeq)) > 0;
  }

  /** Resolves when the request is closed, after `waitMs`, or when the caller disconnects, whichever comes first. */
  wait(requestSeq: number, waitMs: number, gone: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const finish = () => {
        clearTimeout(timer);
        this.#closings.off(String(requestSeq), finish);
        gone.removeEventListener("abort", finish);
        resolve();
      };
      const timer = setTimeout(finish, gone.aborted ? 0 : waitMs);
      this.#closings.on(String(requestSeq), finish);
      gone.addEventListener("abort", finish);
    });
  }
}
