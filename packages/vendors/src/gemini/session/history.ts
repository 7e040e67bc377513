import { asString, type JsonObject } from "@opal/session/for-vendors";
import type { Place } from "./log.ts";
import {
  ACKNOWLEDGEMENT,
  callKey,
  callsOf,
  DROPPED,
  fingerprint,
  isEnvironment,
  OWN_ID,
  PLACEHOLDER,
  spokenText,
} from "./messages.ts";

/** `aside` is what never was part of the conversation, and `dropped` a prompt that Gemini drops on resuming. */
type Kind = "user" | "dropped" | "summary" | "model" | "aside";

export interface Slot {
  id: string;
  kind: Kind;
  /** The position at which the message first appeared. */
  position: number;
  place: Place;
  /** Where a later record gave it other content. */
  patch?: Place | undefined;
  /**
   * The positions at which calls and results were later added to the message, under the keys `call ID` and `result ID`.
   */
  additions?: Map<string, number>;
  /** The conversation that this summary replaced. */
  summarized?: Slot[];
  replayed?: boolean;
}

const isSpoken = ({ kind }: Slot) => kind !== "aside";

/** The messages of a session, as its log changes them. It keeps their places, and not their content. */
export class History {
  #slots = new Map<string, Slot>();
  #latest: Slot | undefined;
  readonly #load: (place: Place) => JsonObject;
  /** Whether only Opal has ever added to the conversation. */
  mirror = true;
  /** The project's folder, as Gemini told it to the model. */
  workspace: string | undefined;

  constructor(load: (place: Place) => JsonObject) {
    this.#load = load;
  }

  has(id: string): boolean {
    return this.#slots.has(id);
  }

  #kindOf(id: string, { type, content }: JsonObject): Kind {
    const text = spokenText(content);
    if (type === "gemini") {
      if (text === ACKNOWLEDGEMENT && this.#latest && this.#latest.kind !== "model") this.#latest.kind = "summary";
      return text === ACKNOWLEDGEMENT || text === PLACEHOLDER ? "aside" : "model";
    }
    if (isEnvironment(text)) this.workspace ??= /Workspace Directories:\*\*\n +- (.+)/.exec(text)?.[1];
    // On resuming, Gemini copies each message's results into a message whose id ends in `_response`.
    const isCopy = id.endsWith("_response") && this.has(id.slice(0, -"_response".length));
    if (type !== "user" || isCopy || isEnvironment(text)) return "aside";
    if (text.startsWith("<state_snapshot>")) return "summary";
    return DROPPED.test(text) ? "dropped" : "user";
  }

  put(message: JsonObject, place: Place, position: number): void {
    const id = asString(message.id);
    if (id === undefined) return;
    let slot = this.#slots.get(id);
    if (slot) Object.assign(slot, { place, patch: undefined });
    else {
      slot = { id, kind: this.#kindOf(id, message), position, place };
      this.#slots.set(id, slot);
      this.#latest = isSpoken(slot) ? slot : undefined;
      if (isSpoken(slot) && !id.startsWith(OWN_ID)) this.mirror = false;
    }
    for (const call of callsOf(message)) {
      slot.additions ??= new Map();
      for (const part of call.result ? ["call", "result"] : ["call"]) {
        const key = `${part} ${callKey(call)}`;
        if (!slot.additions.has(key)) slot.additions.set(key, position);
      }
    }
  }

  /** Changes to results are left out: they only mask or shorten what the tool gave. */
  patch({ id, content }: JsonObject, place: Place): void {
    const slot = this.#slots.get(asString(id) ?? "");
    if (slot && content !== undefined) slot.patch = place;
  }

  /** Drops the messages from this id on. Like Gemini, it drops all messages if there is no such id. */
  rewind(id: string): void {
    const ids = [...this.#slots.keys()];
    for (const each of ids.slice(Math.max(ids.indexOf(id), 0))) this.#slots.delete(each);
  }

  /** Gemini removes messages to take back a turn, but also after it has summarized or copied them. */
  remove(ids: Set<string>): void {
    const spoken = [...this.#slots.values()].filter(isSpoken);
    const isAnswered = (next: Slot | undefined) => next?.kind === "model" && !ids.has(next.id);
    const gone = new Set(
      spoken.filter(({ id, kind }, at) => ids.has(id) && !(kind === "dropped" && isAnswered(spoken[at + 1]))),
    );
    const kept = spoken.filter((slot) => !gone.has(slot));
    for (const slot of this.#slots.values())
      if (isSpoken(slot) ? gone.has(slot) : ids.has(slot.id)) this.#slots.delete(slot.id);

    const [first] = spoken;
    if (!first || !gone.has(first)) return;
    const lastGone = spoken.findLastIndex((slot) => gone.has(slot));
    const fresh = spoken.slice(lastGone + 1);
    const summary = fresh.find(({ kind }) => kind === "summary");
    if (summary && this.#fingerprintOf(summary) !== this.#fingerprintOf(first)) {
      summary.summarized = spoken.slice(0, spoken.indexOf(summary));
      for (const slot of kept) slot.replayed = slot !== summary;
    } else this.#keepOriginals(fresh, [...gone]);
  }

  #fingerprintOf({ place, patch }: Slot): string {
    const message = this.#load(place);
    return fingerprint(patch ? { ...message, content: this.#load(patch).content } : message);
  }

  /** Where a new message is a copy of an old one, the old one stays, under the new id. */
  #keepOriginals(copies: Slot[], originals: Slot[]): void {
    const fingerprints = copies.length ? originals.map((slot) => this.#fingerprintOf(slot)) : [];
    let next = 0;
    for (const copy of copies) {
      const at = fingerprints.indexOf(this.#fingerprintOf(copy), next);
      const original = originals[at];
      if (!original) continue;
      this.#slots.set(copy.id, Object.assign(original, { id: copy.id }));
      next = at + 1;
    }
  }

  /** Leaves only these messages, in this order. */
  keep(ids: string[]): void {
    const wanted = new Set(ids);
    this.remove(new Set([...this.#slots.keys()].filter((id) => !wanted.has(id))));
    this.order(ids);
  }

  /** Messages that are not named go first, but a prompt that Gemini has dropped stays before its answer. */
  order(ids: string[]): void {
    const ranks = new Map(ids.map((id, rank) => [id, rank]));
    let rank = ids.length;
    const ranked = [...this.#slots.values()].reverse().map((slot) => {
      rank = ranks.get(slot.id) ?? rank;
      return { slot, rank: ranks.has(slot.id) || slot.kind === "dropped" ? rank : -1 };
    });
    ranked.reverse().sort((a, b) => a.rank - b.rank);
    this.#slots = new Map(ranked.map(({ slot }) => [slot.id, slot]));
  }

  /** The live conversation, after all that its summaries stand for. */
  get conversation(): Slot[] {
    const whole = (slots: Slot[]): Slot[] => slots.flatMap((slot) => [...whole(slot.summarized ?? []), slot]);
    return whole([...this.#slots.values()].filter(isSpoken));
  }
}
