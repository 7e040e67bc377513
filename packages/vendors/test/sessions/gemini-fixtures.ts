import { appendFileSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { textOf } from "../../../session/src/entries.ts";
import { Report } from "../../../session/src/report.ts";
import { geminiFormat } from "../../src/gemini/session/format.ts";

const LONG_AGO = "2025-03-04T05:06:07.000Z";

export const summary = (entry) =>
  `${entry.type}: ${entry.text ?? entry.summary ?? entry.tool?.kind ?? textOf((entry.outcome ?? entry).parts)}`;

export function readGemini(path, env, options?) {
  const report = new Report();
  const session = geminiFormat.read(path, report, env, options);
  const entries = [...session.entries(report)];
  return { session, entries, lost: Object.fromEntries(report.losses.map(({ kind, count }) => [kind, count])) };
}

/** Writes a new session, or continues `existing`. */
export function writeGemini(env, cwd, steps, existing?) {
  const { writer } = geminiFormat;
  const heading = { cwd, title: "A title", startedAt: LONG_AGO, updatedAt: LONG_AGO };
  const target = { ...heading, ...(existing ? { ...existing, after: "" } : writer.allocate(heading, env)) };
  const dated = steps.map((step) => ({ ...step, origin: { at: LONG_AGO, position: 0 } }));
  mkdirSync(dirname(target.path), { recursive: true });
  appendFileSync(target.path, [...writer.write(target, dated, new Report(), env)].join(""));
  writer.publish(target, env);
  return { id: target.id, path: target.path };
}
