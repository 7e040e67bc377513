import { createHash } from "node:crypto";
import { type Entry, type Exchange, type Part, type Step, textPart } from "./entries.ts";
import { imageCheck } from "./images.ts";
import { isObject } from "./json.ts";
import { paired } from "./pairing.ts";
import type { Report } from "./report.ts";
import type { Tool } from "./tools.ts";

// The APIs take ids of 64 characters. Ten of those, and the suffix below, are reserved for `partId`.
const VALID_ID = /^[\w-]{1,54}$/;
const PART_SUFFIX = /-part\d+$/;

/** Makes a unique id for each part, where a writer splits one call into several. */
export function partId(id: string, index: number): string {
  return index ? `${id}-part${index + 1}` : id;
}

const isBlank = (text: string) => !/\S/.test(text);

function isWellFormed(value: unknown): boolean {
  if (typeof value === "string") return value.isWellFormed();
  if (Array.isArray(value)) return value.every(isWellFormed);
  if (!isObject(value)) return true;
  for (const key in value) if (!key.isWellFormed() || !isWellFormed(value[key])) return false;
  return true;
}

function wellFormed<Value>(value: Value): Value;
function wellFormed(value: unknown): unknown {
  if (typeof value === "string") return value.toWellFormed();
  if (Array.isArray(value)) return value.map(wellFormed);
  return isObject(value) ? Object.fromEntries(Object.entries(value).map(wellFormed)) : value;
}

function validName(name: string, length: number, report: Report): string {
  const valid = name.replace(/[^\w-]/g, "_").slice(0, length) || "unnamed";
  if (valid !== name) report.lose("tool_name");
  return valid;
}

function validlyNamed(tool: Tool, report: Report): Tool {
  if (tool.kind === "unknown") return { ...tool, name: validName(tool.name, 64, report) };
  if (tool.kind !== "mcp") return tool;
  return { ...tool, server: validName(tool.server, 57, report), name: validName(tool.name, 64, report) };
}

/**
 * Brings any reader's entries within the rules that the vendors' APIs enforce, so that no writer has to.
 * `ids` holds the call ids in use: to continue a session, pass those that it has. `opened` says that
 * it has a message.
 */
export function* repair(
  entries: Iterable<Entry>,
  report: Report,
  ids = new Set<string>(),
  opened = false,
): Generator<Step> {
  let checkImage = imageCheck(report);

  function freeId(original: string): string {
    let id = original;
    while (!VALID_ID.test(id) || PART_SUFFIX.test(id) || ids.has(id)) {
      id = `call_${createHash("sha256").update(`${ids.size}:${id}`).digest("hex").slice(0, 24)}`;
    }
    if (id !== original) report.lose("call_id");
    ids.add(id);
    return id;
  }

  const validParts = (parts: Part[]) =>
    parts
      .filter((part) => part.type === "image" || !isBlank(part.text))
      .map((part) => (part.type === "image" ? checkImage(part) : part));

  const validExchange = ({ id, tool, outcome }: Exchange): Exchange => ({
    id: freeId(id),
    tool: validlyNamed(tool, report),
    outcome: { ...outcome, parts: validParts(outcome.parts) },
  });

  function valid(step: Step): Step | undefined {
    switch (step.type) {
      case "tools":
        return { ...step, exchanges: step.exchanges.map(validExchange) };
      case "compaction":
        checkImage = imageCheck(report);
        return isBlank(step.summary) ? { ...step, summary: "The earlier conversation left no summary." } : step;
      case "assistant":
        if (!isBlank(step.text)) return step;
        report.lose("blank_text");
        return undefined;
      default: {
        const parts = validParts(step.parts);
        report.lose("blank_text", step.parts.length - parts.length);
        return parts.length ? { ...step, parts } : undefined;
      }
    }
  }

  for (const each of paired(entries, report)) {
    const whole = isWellFormed(each);
    if (!whole) report.lose("broken_character");
    const step = valid(whole ? each : wellFormed(each));
    if (!step) continue;
    // A history cannot open with the model's own words.
    if (!opened && (step.type === "assistant" || step.type === "tools")) {
      yield { type: "context", parts: [textPart("The conversation was already under way.")], origin: step.origin };
    }
    opened = true;
    yield step;
  }
}
