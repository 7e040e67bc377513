import { isAbsolute } from "node:path";
import { boundedText, OpalError, parseInput } from "@opal/core";
import { z } from "zod";

const MAX_DOSSIER_BYTES = 16 * 1024;
const INDENT = "  ";

const item = boundedText(2048);
const listOf = <Item extends z.ZodType>(each: Item, most = 12) =>
  z.array(each).max(most, `has more than ${most} items`).default([]);

function isPlainWebAddress(target: string): boolean {
  const url = URL.parse(target);
  return Boolean(url && /^https?:$/.test(url.protocol) && !url.username && !url.password);
}

const reference = z
  .strictObject({
    kind: z.enum(["file", "url", "message", "journal", "thread", "artifact"]),
    target: item,
    label: boundedText(256).optional(),
  })
  .refine(({ kind, target }) => kind !== "file" || isAbsolute(target), {
    path: ["target"],
    message: "must be an absolute path",
  })
  .refine(({ kind, target }) => kind !== "url" || isPlainWebAddress(target), {
    path: ["target"],
    message: "must be an HTTP(S) URL without credentials",
  });

const schema = z.strictObject({
  objective: boundedText(1024),
  summary: boundedText(8192),
  results: listOf(z.strictObject({ text: item, evidence: item.optional() })),
  decisions: listOf(item),
  questions: listOf(item),
  limitations: listOf(item),
  nextStep: item.optional(),
  references: listOf(reference, 16),
});

/** Indents every line after the first, so that a dossier's text cannot pass for a heading. */
const hanging = (text: string) => text.replace(/\r\n|[\n\r\v\f\u0085\u2028\u2029]/g, `\n${INDENT}`);
const bullets = (items: string[]) => items.map((text) => `- ${hanging(text)}`).join("\n");

/**
 * Validates a dossier, and returns the text that its recipient reads. A dossier that is too long is refused, never cut.
 */
export function renderDossier(input: unknown): string {
  const { objective, summary, results, decisions, questions, limitations, nextStep, references } = parseInput(
    schema,
    input,
  );
  const sections = {
    Objective: objective,
    Summary: summary,
    Results: bullets(results.map(({ text, evidence }) => (evidence ? `${text}\nEvidence: ${evidence}` : text))),
    Decisions: bullets(decisions),
    "Open questions": bullets(questions),
    Limitations: bullets(limitations),
    "Next step": nextStep,
    "References (not opened or checked by Opal)": bullets(
      references.map(({ kind, target, label }) => `${kind}: ${target}${label ? ` (${label})` : ""}`),
    ),
  };
  const text = [
    "Handoff dossier, version 1",
    ...Object.entries(sections).flatMap(([heading, body]) => (body ? `${heading}:\n${INDENT}${hanging(body)}` : [])),
  ].join("\n\n");
  const bytes = Buffer.byteLength(text);
  if (bytes <= MAX_DOSSIER_BYTES) return text;
  throw new OpalError("too_large", `The dossier comes to ${bytes} bytes, over the limit of ${MAX_DOSSIER_BYTES}.`, {
    hint: `Shorten it by ${bytes - MAX_DOSSIER_BYTES} bytes, or move detail into a file and add a reference to that.`,
  });
}
