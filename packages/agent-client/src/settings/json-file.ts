import {
  createScanner,
  findNodeAtLocation,
  type Node,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser/lib/esm/main.js";
import { invalidSettings, type Keys, nested, SettingsFile, type Value } from "./file.ts";

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };

const endOf = (node: Node) => node.offset + node.length;

/** A JSON file that may have comments. The parser's `modify` is avoided, as it reformats nearby values and drops comments. */
export class JsonFile extends SettingsFile {
  protected parse(): unknown {
    const errors: ParseError[] = [];
    const value: unknown = parse(this.text, errors, LENIENT);
    const [first] = errors;
    if (!first) return value;
    const line = this.text.slice(0, first.offset).split("\n").length;
    const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&");
    throw invalidSettings(this.path, `line ${line}: ${cause.toLowerCase()}`);
  }

  protected write(keys: Keys, value: Value): void {
    if (!this.#node([]))
      this.splice([this.text.length, this.text.length], /[^\n]$/.test(this.text) ? "\n{}\n" : "{}\n");
    const node = this.#node(keys);
    if (node) {
      this.splice([node.offset, endOf(node)], this.#render(value, this.#indentAt(node.offset)));
      return;
    }
    const [above, key = ""] = [keys.slice(0, -1), keys.at(-1)];
    const parent = this.#node(above);
    const kind = typeof key === "number" ? "array" : "object";
    if (!parent) this.write(above, nested([key], value));
    else if (parent.type === kind) this.#append(parent, kind === "array" ? "" : `${JSON.stringify(key)}: `, value);
    else throw invalidSettings(this.path, `${above.join(".") || "its content"} is not an ${kind}`);
  }

  protected erase(keys: Keys): void {
    const value = this.#node(keys);
    const item = value?.parent?.type === "property" ? value.parent : value;
    if (!item) return;
    const siblings = item.parent?.children ?? [];
    const previous = siblings[siblings.indexOf(item) - 1];
    this.cutItem([item.offset, endOf(item)], this.#commaAfter(item) ?? (previous && this.#commaAfter(previous)));
  }

  #append(parent: Node, label: string, value: Value): void {
    const last = parent.children?.at(-1);
    const close = endOf(parent) - 1;
    // The new item goes after any comment on the last item.
    const at = this.text.slice(0, close).trimEnd().length;
    const spread = this.text.slice(at, close).includes("\n");
    const trailingComma = last && this.#commaAfter(last) !== undefined ? "," : "";
    if (last && !spread) this.splice([at, at], ` ${label}${JSON.stringify(value)}${trailingComma}`);
    else {
      const outer = this.#indentAt(parent.offset);
      const indent = last ? this.#indentAt(last.offset) : outer + this.#unit;
      const item = `\n${indent}${label}${this.#render(value, indent)}${trailingComma}`;
      this.splice([at, at], spread ? item : `${item}\n${outer}`);
    }
    if (last && !trailingComma) this.splice([endOf(last), endOf(last)], ",");
  }

  #node(keys: Keys): Node | undefined {
    const root = parseTree(this.text, [], LENIENT);
    return root && findNodeAtLocation(root, [...keys]);
  }

  #commaAfter(node: Node): number | undefined {
    const scanner = createScanner(this.text, true);
    scanner.setPosition(endOf(node));
    scanner.scan();
    return this.text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
  }

  get #unit(): string {
    return /^[ \t]+(?=")/m.exec(this.text)?.[0] ?? "  ";
  }

  #indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.text.slice(this.text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
  }

  #render(value: Value, indent: string): string {
    return JSON.stringify(value, null, this.#unit).replaceAll("\n", `\n${indent}`);
  }
}
