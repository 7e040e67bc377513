/**
 * A call's parameters, read as Convertigo's bridge does: all are strings, blank ones are absent, and numbers are
 * clamped.
 */
export class Parameters {
  readonly #values: Map<string, string>;

  constructor(query: string, form = "") {
    this.#values = new Map([...new URLSearchParams(query), ...new URLSearchParams(form)]);
  }

  /** Returns the value without trimming it. */
  verbatim(name: string): string {
    return this.#values.get(name) ?? "";
  }

  /** Returns the trimmed value of the first of these parameters that is not blank. */
  text(...names: string[]): string | undefined {
    return names.map((name) => this.verbatim(name).trim()).find(Boolean);
  }

  flag(name: string): boolean | undefined {
    const text = this.text(name);
    return text === undefined ? undefined : /^(true|1|yes|on)$/i.test(text);
  }

  number(name: string, fallback: number, min: number, max: number): number {
    const given = Number.parseInt(this.verbatim(name), 10);
    return Number.isNaN(given) ? fallback : Math.min(max, Math.max(min, given));
  }
}
