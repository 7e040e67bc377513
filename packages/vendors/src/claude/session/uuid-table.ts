/** Two independent hashes of a key, and the number of its value counted from 1. */
const FIELDS = 3;

/**
 * A map from uuids that keeps 64 bits of each. A `Map` would keep the strings, which in a session of a million rows
 * are a quarter of all memory used. There, the odds that any two are confused are one in 40 million.
 */
export class UuidTable<Value> {
  #slots = new Int32Array(1024 * FIELDS);
  readonly #values: Value[];

  /** The table appends to `values`, which spares its owner a second array of them. */
  constructor(values: Value[]) {
    this.#values = values;
  }

  get(uuid: unknown): Value | undefined {
    if (typeof uuid !== "string") return undefined;
    const number = this.#slots[this.#find(...hashesOf(uuid)) + 2];
    return number ? this.#values[number - 1] : undefined;
  }

  add(uuid: string, value: Value): void {
    this.#put(...hashesOf(uuid), this.#values.push(value));
    if (this.#values.length * FIELDS * 1.5 < this.#slots.length) return;
    const old = this.#slots;
    this.#slots = new Int32Array(old.length * 2);
    for (let at = 0; at < old.length; at += FIELDS) {
      const number = old[at + 2];
      if (number) this.#put(old[at] ?? 0, old[at + 1] ?? 0, number);
    }
  }

  #put(first: number, second: number, number: number): void {
    this.#slots.set([first, second, number], this.#find(first, second));
  }

  /** The slot that holds these hashes, or the free one where they belong. */
  #find(first: number, second: number): number {
    const slots = this.#slots;
    let at = ((first >>> 0) % (slots.length / FIELDS)) * FIELDS;
    while (slots[at + 2] && (slots[at] !== first || slots[at + 1] !== second)) at = (at + FIELDS) % slots.length;
    return at;
  }
}

function hashesOf(text: string): [number, number] {
  let first = 1;
  let second = 2;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    first = Math.imul(first ^ (first >>> 15) ^ unit, 0x9e3779b1);
    second = Math.imul(second ^ (second >>> 13) ^ unit, 0x85ebca6b);
  }
  return [first ^ (first >>> 16), second];
}
