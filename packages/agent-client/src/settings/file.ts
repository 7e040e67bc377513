import { lstatSync, readFileSync } from "node:fs";
import { OpalError, systemCode } from "@opal/core";

/** The path to a value, made of keys in objects and indexes in lists. */
export type Keys = readonly (string | number)[];
export type Value = string | number | boolean | Value[] | { [key: string]: Value };
type Range = readonly [start: number, end: number];

const BOM = "\ufeff";

export function invalidSettings(path: string, cause: string): OpalError {
  return new OpalError("invalid_config", `${path}: ${cause}`, {
    hint: "Nothing was changed. Correct the file, then run the command again.",
  });
}

/** A file's text, with its byte order mark if it has one. Returns undefined if there is no such file. */
export function readText(path: string): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
  } catch (error) {
    if (systemCode(error) !== "ENOENT") throw invalidSettings(path, OpalError.from(error).message);
    if (lstatSync(path, { throwIfNoEntry: false }))
      throw invalidSettings(path, "it is a link to a file that does not exist");
    return undefined;
  }
}

/** A draft of a settings file. An edit touches only the characters that it must, and nothing on disk. */
export abstract class SettingsFile {
  readonly path: string;
  readonly original: string | undefined;
  protected text: string;
  protected readonly eol: string;

  constructor(path: string) {
    this.path = path;
    this.original = readText(path);
    this.text = this.original?.replace(/^\ufeff/, "") ?? "";
    this.eol = this.text.includes("\r\n") ? "\r\n" : "\n";
  }

  protected abstract parse(): unknown;
  /** Sets a value, and creates the objects around it. The index after a list's last item appends to the list. */
  protected abstract write(keys: Keys, value: Value): void;
  protected abstract erase(keys: Keys): void;

  get edited(): string | undefined {
    if (this.original === undefined) return this.text || undefined;
    return this.original.startsWith(BOM) ? BOM + this.text : this.text;
  }

  get(keys: Keys): unknown {
    const step = (value: unknown, key: Keys[number]) =>
      value && typeof value === "object" && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
    return keys.reduce(step, this.parse());
  }

  list(keys: Keys): unknown[] {
    const value = this.get(keys) ?? [];
    if (!Array.isArray(value)) throw invalidSettings(this.path, `${keys.join(".")} is not a list`);
    return value;
  }

  set(keys: Keys, value: Value): void {
    const holds = () => JSON.stringify(this.get(keys)) === JSON.stringify(value);
    if (holds()) return;
    this.write(keys, value);
    if (!holds()) throw invalidSettings(this.path, `${keys.join(".")} cannot be set; is one of those keys repeated?`);
  }

  /** Removes a value, and the lists and objects that it leaves empty. */
  remove(keys: Keys): void {
    if (this.get(keys) === undefined) return;
    const parent = keys.slice(0, -1);
    const alone = parent.length && Object.keys(this.get(parent) ?? {}).length === 1;
    if (alone && typeof parent.at(-1) === "string") this.remove(parent);
    else this.erase(keys);
  }

  protected splice([start, end]: Range, replacement = ""): void {
    this.text = this.text.slice(0, start) + replacement.replaceAll("\n", this.eol) + this.text.slice(end);
  }

  /** Cuts text out, with its line if nothing else is on it. */
  protected cut([start, end]: Range): void {
    const lineStart = this.text.lastIndexOf("\n", start - 1) + 1;
    const [rest = ""] = /^[ \t]*(\r?\n)?/.exec(this.text.slice(end)) ?? [];
    const alone = rest.endsWith("\n") && !this.text.slice(lineStart, start).trim();
    this.splice([alone ? lineStart : start, rest.endsWith("\n") && !alone ? end : end + rest.length]);
  }

  /** Cuts an item out of a list, given the offset of the comma that belongs to it. Comments around it stay. */
  protected cutItem([start, end]: Range, comma: number | undefined): void {
    if (comma !== undefined && comma >= end) this.splice([comma, comma + 1]);
    this.cut([start, end]);
    if (comma !== undefined && comma < start) this.splice([comma, comma + 1]);
  }
}

/** Wraps a value in the objects and lists that `keys` describes. */
export function nested(keys: Keys, value: Value): Value {
  return keys.reduceRight<Value>((inner, key) => (typeof key === "number" ? [inner] : { [key]: inner }), value);
}
