import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { invalidSettings, type Keys, nested, SettingsFile, type Value } from "./file.ts";

/** A part of the file, and the path to the value that it holds. `item` is that value with its key, if it has one. */
interface Place {
  keys: Keys;
  node: AST.TOMLTopLevelTable | AST.TOMLTable | AST.TOMLContentNode;
  item: AST.TOMLNode;
}

const startsWith = (keys: Keys, prefix: Keys) => prefix.every((key, at) => keys[at] === key);
/** JSON's strings, numbers and booleans are valid TOML, except that TOML needs the DEL character escaped. */
const scalar = (value: string | number | boolean) => JSON.stringify(value).replaceAll("\x7f", "\\u007f");
const dotted = (keys: Keys) => keys.map((key) => (/^[\w-]+$/.test(`${key}`) ? key : scalar(key))).join(".");
const pairs = (table: { [key: string]: Value }) => Object.entries(table).map(([key, value]) => pair([key], value));
const pair = (keys: Keys, value: Value) => `${dotted(keys)} = ${inlineToml(value)}`;

/** Writes a value as TOML on one line. */
export function inlineToml(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(inlineToml).join(", ")}]`;
  return typeof value === "object" ? `{ ${pairs(value).join(", ")} }` : scalar(value);
}

function* placesIn(place: Place): Generator<Place> {
  yield place;
  const { keys, node } = place;
  if (node.type === "TOMLValue") return;
  if (node.type === "TOMLArray") {
    for (const [at, item] of node.elements.entries()) yield* placesIn({ keys: [...keys, at], node: item, item });
    return;
  }
  for (const item of node.body) {
    if (item.type === "TOMLTable") yield* placesIn({ keys: item.resolvedKey, node: item, item });
    else yield* placesIn({ keys: [...keys, ...getStaticTOMLValue(item.key)], node: item.value, item });
  }
}

export class TomlFile extends SettingsFile {
  /** Puts items at the start of a list. */
  prepend(keys: Keys, items: Value[]): void {
    const { node } = this.#places().find((place) => dotted(place.keys) === dotted(keys)) ?? {};
    if (node?.type === "TOMLArray" && node.elements.length) this.#open(node, `${items.map(inlineToml).join(", ")}, `);
    else this.set(keys, items);
  }

  protected parse(): unknown {
    return getStaticTOMLValue(this.#program());
  }

  protected write(keys: Keys, value: Value): void {
    const places = this.#places();
    const around = places.filter((place) => startsWith(keys, place.keys));
    const { node, keys: known } = around.reduce((a, b) => (b.keys.length > a.keys.length ? b : a));
    const rest = keys.slice(known.length);
    if (!rest.length) this.splice(node.range, inlineToml(value));
    else if (node.type === "TOMLValue") throw invalidSettings(this.path, `${dotted(known)} is not a table`);
    else if (node.type === "TOMLArray") {
      const last = node.elements.at(-1);
      const item = inlineToml(nested(rest.slice(1), value));
      if (last) this.splice([last.range[1], last.range[1]], `, ${item}`);
      else this.#open(node, item);
    } else if (node.type === "TOMLInlineTable") {
      const names = rest.filter((key) => typeof key === "string");
      this.#open(node, ` ${pair(names, nested(rest.slice(names.length), value))}${node.body.length ? "," : " "}`);
    } else if (typeof keys.at(-1) === "number" && typeof value === "object" && !Array.isArray(value)) {
      this.#addTable(`[[${dotted(keys.slice(0, -1))}]]`, pairs(value));
    } else {
      // A table that dotted keys have begun cannot be given a header.
      const begun = places.some(
        ({ keys: other, item }) =>
          item.parent === node && item.type === "TOMLKeyValue" && startsWith(other, keys.slice(0, -1)),
      );
      if (rest.length === 1 || begun) this.#addLine(node, pair(rest, value));
      else this.#addTable(`[${dotted(keys.slice(0, -1))}]`, [pair(keys.slice(-1), value)]);
    }
  }

  protected erase(keys: Keys): void {
    const inside = this.#places().filter((place) => startsWith(place.keys, keys));
    const outermost = inside.filter(({ item }) => !inside.some(({ node }) => node === item.parent));
    // The items are cut one at a time and from the end, because each cut moves what follows it.
    for (const { item } of outermost.toReversed()) {
      const [start, end] = item.range;
      const { tokens } = this.#program();
      const beside = [tokens.find(({ range }) => range[0] >= end), tokens.findLast(({ range }) => range[1] <= start)];
      this.cutItem(item.range, beside.find((token) => token?.type === "Punctuator" && token.value === ",")?.range[0]);
      if (item.type === "TOMLTable" && this.text.slice(0, start).endsWith(this.eol.repeat(2))) {
        this.splice([start - this.eol.length, start]);
      }
    }
  }

  #open({ range: [start] }: AST.TOMLNode, text: string): void {
    this.splice([start + 1, start + 1], text);
  }

  #addLine(table: AST.TOMLTopLevelTable | AST.TOMLTable, line: string): void {
    const last = table.body.findLast(({ type }) => type === "TOMLKeyValue") ?? (table.type === "TOMLTable" && table);
    if (last) {
      const at = last.range[1] + this.text.slice(last.range[1]).search(/\r?\n|$/);
      this.splice([at, at], `\n${line}`);
    } else {
      // Editors look for a `#:schema` directive on the first line.
      const at = /^#:.*\r?\n/.exec(this.text)?.[0].length ?? 0;
      this.splice([at, at], `${line}\n`);
    }
  }

  #addTable(header: string, lines: string[]): void {
    const gap = /[^\n]$/.test(this.text) ? "\n\n" : this.text && "\n";
    this.splice([this.text.length, this.text.length], `${gap}${[header, ...lines].join("\n")}\n`);
  }

  #places(): Place[] {
    const [node] = this.#program().body;
    return [...placesIn({ keys: [], node, item: node })];
  }

  #program(): AST.TOMLProgram {
    try {
      return parseTOML(this.text, { tomlVersion: "1.1" });
    } catch (error) {
      throw error instanceof ParseError
        ? invalidSettings(this.path, `line ${error.lineNumber}: ${error.message}`)
        : error;
    }
  }
}
