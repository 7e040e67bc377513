import type { Report } from "@opal/session/for-vendors";
import {
  asObject,
  asObjects,
  asString,
  type JsonObject,
  type Outcome,
  textOf,
  textPart,
} from "@opal/session/for-vendors";
import { partsOf, wirePart, wireParts } from "./messages.ts";

const SHELL = "run_shell_command";
const CLOSE = "</untrusted_context>";
const ESCAPED_CLOSE = "&lt;/untrusted_context&gt;";
const ONLY_BINARY = /^Binary content provided \(\d+ item\(s\)\)\.$/;
/** The lines that follow a command's output. */
const TRAILER =
  /(?:\nExit Code: (\d+|\(none\)))?(\nSignal: .*)?(?:\nBackground PIDs: .*)?(?:\nProcess Group PGID: .*)?$/;

function unwrapped(text: string): string {
  const [opening] = /^<untrusted_context[^>\n]*>\n/.exec(text) ?? [];
  if (!opening || !text.endsWith(`\n${CLOSE}`)) return text;
  return text.slice(opening.length, -CLOSE.length - 1).replaceAll(ESCAPED_CLOSE, CLOSE);
}

function shellReport(text: string): { text: string; exitCode?: number | undefined } {
  const [trailer = "", code, signal = ""] = TRAILER.exec(text) ?? [];
  const output = text.slice(0, text.length - trailer.length).replace(/^Output: (\(empty\)$)?/, "");
  return { text: output + signal.replace("\nSignal: (none)", ""), exitCode: Number(code) || undefined };
}

/** The response that begins these parts, with the images that stand beside it. `call` is its record, if any. */
export function outcomeOf([first, ...rest]: JsonObject[], call: JsonObject, report: Report): Outcome {
  const { name = call.name, response, parts } = asObject(first?.functionResponse);
  const { output, error, ...other } = asObject(response);
  const said = output ?? error ?? (Object.keys(other).length ? other : "");
  const whole = unwrapped(asString(said) ?? JSON.stringify(said));
  const { text, exitCode } = name === SHELL ? shellReport(whole) : { text: whole, exitCode: undefined };
  const next = rest.findIndex((part) => part.functionResponse);
  const attached = partsOf([...asObjects(parts), ...(next === -1 ? rest : rest.slice(0, next))], report);
  return {
    parts: text && !ONLY_BINARY.test(text) ? [textPart(text), ...attached] : attached,
    failed: !!error || !!exitCode || call.status === "error" || call.status === "cancelled",
    exitCode,
    original: asString(asObject(call.resultDisplay).originalContent),
  };
}

/**
 * Returns a call's recorded result from its own response on, since Gemini may store all of a turn's responses with each
 * call.
 */
export function recordedResult({ id, result }: JsonObject): JsonObject[] {
  const parts = wireParts(result);
  if (parts.some((part) => part.functionResponse)) {
    return parts.slice(
      Math.max(
        parts.findIndex((part) => asObject(part.functionResponse).id === id),
        0,
      ),
    );
  }
  return [{ functionResponse: { response: {} } }, ...parts];
}

/** Writes a result as a whole response, because Gemini takes an empty text for a call that was interrupted. */
export function resultParts(id: string, name: string, outcome: Outcome): JsonObject[] {
  const { parts, failed, exitCode } = outcome;
  const images = parts.filter(({ type }) => type === "image");
  let text = textOf(parts) || (images.length ? `Binary content provided (${images.length} item(s)).` : "");
  const ran = name === SHELL && (!failed || exitCode);
  if (ran) text = `Output: ${text || "(empty)"}${exitCode ? `\nExit Code: ${exitCode}` : ""}`;
  // Gemini's system prompt tells the model to take no orders from text inside this tag.
  if (ran || name === "web_fetch" || name.startsWith("mcp_")) {
    text = `<untrusted_context>\n${text.replaceAll(CLOSE, ESCAPED_CLOSE)}\n${CLOSE}`;
  }
  const response = failed && !ran ? { error: text || "Failed." } : { output: text };
  return [{ functionResponse: { id, name, response } }, ...images.map(wirePart)];
}
