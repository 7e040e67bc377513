import type { Report } from "@opal/session/for-vendors";
import {
  asObject,
  asObjects,
  asString,
  asTime,
  imageAt,
  type JsonObject,
  type Part,
  parseObject,
  textOf,
  textPart,
} from "@opal/session/for-vendors";

const STRUCTURED = "\0json:";
const SUMMARY = /^\s*\[CONTEXT (COMPACTION . REFERENCE ONLY\]|SUMMARY\]:)/;
const SUMMARY_END = /--- END OF CONTEXT SUMMARY .*?---/;
const PRIOR = /^\s*\[PRIOR CONTEXT [^\]]*\](.*?)\[END OF PRIOR CONTEXT [^\]]*\]/s;

const parsed = (json: string) => parseObject(`{"value":${json}}`)?.value;

function partOf(block: JsonObject, report: Report): Part {
  if (typeof block.text === "string") return textPart(block.text);
  const url = asString(block.image_url) ?? asString(asObject(block.image_url).url) ?? "";
  const image = imageAt(url);
  if (image) return image;
  report.lose("unsupported_content");
  return textPart(/^https?:/.test(url) ? `[An image: ${url}]` : "[An attachment was left out here.]");
}

function contentOf({ content }: JsonObject, report: Report): Part[] {
  const text = asString(content) ?? "";
  if (!text.startsWith(STRUCTURED)) return text ? [textPart(text)] : [];
  const value = parsed(text.slice(STRUCTURED.length));
  const blocks = asObjects(Array.isArray(value) ? value : asObject(value).content);
  return blocks.length ? blocks.map((block) => partOf(block, report)) : [textPart(text.slice(STRUCTURED.length))];
}

/** A row's own content, and the summary of a compression if it carries one. Hermes may join the two. */
export function splitContent(row: JsonObject, report: Report): { parts: Part[]; summary?: string } {
  const parts = contentOf(row, report);
  const whole = textOf(parts);
  const [header = "", before = ""] = PRIOR.exec(whole) ?? [];
  if (row.role === "tool" || !SUMMARY.test(whole.slice(header.length))) return { parts };
  const [summary = "", after = ""] = whole.slice(header.length).split(SUMMARY_END);
  const own = (before + after).trim();
  return {
    summary: summary.trim(),
    parts: [...(own ? [textPart(own)] : []), ...parts.filter(({ type }) => type === "image")],
  };
}

/** The calls of a row, which are in the form of OpenAI's API. */
export function callsIn({ tool_calls }: JsonObject) {
  return asObjects(parsed(asString(tool_calls) ?? "")).map((call) => {
    const { name, arguments: input } = asObject(call.function ?? call);
    return {
      id: asString(call.id) ?? "",
      name: asString(name) ?? "",
      input: typeof input === "string" ? (parseObject(input) ?? input) : asObject(input),
    };
  });
}

/** Hermes keeps times as seconds since 1970. */
export function timeOf(seconds: unknown): string | undefined {
  return typeof seconds === "number" ? asTime(new Date(seconds * 1000).toJSON()) : undefined;
}
