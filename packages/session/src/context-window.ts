import { randomBytes } from "node:crypto";
import { Digest, type Excerpt } from "./digest.ts";
import type { Step } from "./entries.ts";
import { add, type Load, loadOf, noLoad, shareOf } from "./load.ts";

/** How much of the room the recent turns may take. The rest is for the summary, and for the work to come. */
const RECENT_SHARE = { usual: 0.5, withKeepLast: 0.85 };

interface Held {
  step: Step;
  load: Load;
  /** Whether the step is in the target's file already. */
  written: boolean;
}

/**
 * Copies a step that is repeated after a checkpoint. Its calls get new ids, since an id may occur only once in a file.
 */
function repeatedStep(step: Step): Step {
  const origin = { ...step.origin, replayed: true };
  if (step.type !== "tools") return { ...step, origin };
  const exchanges = step.exchanges.map((each) => ({ ...each, id: `call_${randomBytes(12).toString("hex")}` }));
  return { ...step, exchanges, origin };
}

/**
 * Follows what the target's model will see. It holds back the most recent steps, so that a checkpoint can still
 * go before them when the history turns out too long, and nothing is read twice.
 */
export class ContextWindow {
  /** The digest of the steps since the last compaction that are no longer held back. */
  digest = new Digest();
  readonly #room: Load;
  readonly #keepLast: number | undefined;
  readonly #excerpt: Excerpt | undefined;
  /** The steps that are held back, as a queue that starts at the index `#first`. */
  #held: Held[] = [];
  #first = 0;
  #heldLoad = noLoad();
  #heldTurns = 0;
  #total = noLoad();

  constructor(room: Load, keepLast: number | undefined, excerpt?: Excerpt) {
    this.#room = room;
    this.#keepLast = keepLast;
    this.#excerpt = excerpt;
  }

  /** Takes the next step, and returns those that can be written now. */
  push(step: Step, written = false): Step[] {
    const compacts = step.type === "compaction";
    const ready = compacts ? this.restart() : [];
    if (compacts) this.digest = new Digest();
    const load = loadOf(step);
    this.#held.push({ step, load, written });
    add(this.#total, load);
    add(this.#heldLoad, load);
    if (step.type === "user") this.#heldTurns++;
    const share = this.#keepLast === undefined ? RECENT_SHARE.usual : RECENT_SHARE.withKeepLast;
    const isOver = () => shareOf(this.#heldLoad, this.#room) > share || this.#heldTurns > (this.#keepLast ?? Infinity);
    if (compacts) this.#release(ready);
    while (isOver()) this.#release(ready);
    return ready;
  }

  /** Starts again with an empty context, and returns the steps that were still to be written. */
  restart(): Step[] {
    const ready: Step[] = [];
    while (this.#held[this.#first]) this.#release(ready);
    this.#total = noLoad();
    return ready;
  }

  /** The steps still to be written: those before the checkpoint and, if there must be one, those after it. */
  close(): { before: Step[]; recent?: Step[] } {
    const overKeepLast = this.#keepLast !== undefined && this.digest.turnCount > 0;
    if (shareOf(this.#total, this.#room) <= 1 && !overKeepLast) return { before: this.restart() };
    const before: Step[] = [];
    // A turn is cut through only if it is too long by itself.
    const wholeTurns = this.#heldTurns > 0 || this.#keepLast === 0;
    while (wholeTurns && (this.#held[this.#first]?.step.type ?? "user") !== "user") this.#release(before);
    return {
      before,
      recent: this.#held.slice(this.#first).map(({ step, written }) => (written ? repeatedStep(step) : step)),
    };
  }

  #release(ready: Step[]): void {
    const held = this.#held[this.#first++];
    if (!held) return;
    if (this.#first * 4 > this.#held.length) {
      this.#held = this.#held.slice(this.#first);
      this.#first = 0;
    }
    add(this.#heldLoad, held.load, -1);
    if (held.step.type === "user") this.#heldTurns--;
    this.digest.add(held.step);
    this.#excerpt?.add(held.step);
    if (!held.written) ready.push(held.step);
  }
}
