import { statSync } from "node:fs";
import type { Env } from "@opal/core";
import type { Report } from "@opal/session/for-vendors";
import { asObject } from "@opal/session/for-vendors";
import { idsInName, rollouts } from "./home.ts";
import { headerOf, rolloutChunks, type Segment } from "./rollout.ts";

// A fork or a revert holds only its own lines, and names the file whose beginning comes before them.

function sizeOf(path: string): number {
  if (!path.endsWith(".zst")) return statSync(path).size;
  let size = 0;
  for (const chunk of rolloutChunks(path)) size += chunk.length;
  return size;
}

/** The file in which the thread went on until a revert started this one. */
function superseded(path: string, env: Env): string | undefined {
  const { threadId, fileId } = idsInName(path);
  if (fileId === threadId) return undefined;
  // The ids that reverts add grow with time.
  const age = (file: string) => (idsInName(file).fileId === threadId ? "" : (idsInName(file).fileId ?? ""));
  return rollouts(env)
    .filter((file) => idsInName(file).threadId === threadId && age(file) < age(path))
    .reduce<string | undefined>((latest, file) => (latest && age(latest) >= age(file) ? latest : file), undefined);
}

function chainOf(path: string, end: number, env: Env, later: string[], report?: Report): Segment[] {
  const { thread_id: baseId, end_byte_offset: baseEnd } = asObject(headerOf(path).history_base);
  const seen = [...later, path];
  let before: Segment[] = [];
  if (typeof baseId === "string" && typeof baseEnd === "number") {
    const base = rollouts(env).find((each) => idsInName(each).fileId === baseId);
    if (base && !seen.includes(base)) before = chainOf(base, baseEnd, env, seen, report);
    else {
      report?.lose("missing_history");
      report?.warn(`The session continues thread ${baseId}, which was not found; that part is missing.`);
    }
  }
  // Positions go on after all that a revert undid, so that none is ever used twice.
  const earlier = superseded(path, env);
  const last = earlier ? wholeFile(earlier, before, env, seen) : before.at(-1);
  return [...before, { path, start: last ? last.start + last.end : 0, end }];
}

function wholeFile(path: string, known: Segment[], env: Env, later: string[]): Segment | undefined {
  const segment = known.find((each) => each.path === path) ?? chainOf(path, 0, env, later).at(-1);
  return segment && { ...segment, end: sizeOf(path) };
}

/** The files of a thread, as it was when the position `end` was reached. */
export function segmentsOf(path: string, env: Env, report: Report, end = Infinity): Segment[] {
  const segments = chainOf(path, Infinity, env, [], report);
  const earlier = end <= (segments.at(-1)?.start ?? 0) && superseded(path, env);
  if (earlier) return segmentsOf(earlier, env, report, end);
  return segments
    .filter(({ start }) => start < end)
    .map((segment) => ({ ...segment, end: Math.min(segment.end, end - segment.start) }));
}
