import { basename, join } from "node:path";
import { type Env, jsonLine } from "@opal/core";
import {
  asObject,
  fileStore,
  Report,
  recordsOf,
  type SessionFormat,
  type SessionStore,
  writeNewFile,
} from "@opal/session/for-vendors";
import { headerOf, rolloutChunks, type Segment } from "./rollout.ts";
import { segmentsOf } from "./segments.ts";

/** The lines of a thread's files as one rollout, under the header of the thread's own file. */
function* joinedLines(path: string, segments: Segment[]): Generator<string> {
  const [header] = recordsOf(rolloutChunks(path), { encoding: "utf8" });
  // The oldest file names a base only if that base is lost. Keeping the name lets the reader report the gap.
  const { history_base } = headerOf(segments[0]?.path ?? path);
  yield jsonLine({ ...header?.value, payload: { ...asObject(header?.value.payload), history_base } });
  for (const segment of segments) {
    for (const { value } of recordsOf(rolloutChunks(segment.path), { encoding: "utf8", end: segment.end })) {
      if (value.type !== "session_meta") yield jsonLine(value);
    }
  }
}

/** A forked or reverted thread keeps its earlier history in other files, so its snapshot joins them into one. */
export function rolloutStore(format: SessionFormat): SessionStore {
  const files = fileStore(format);
  async function snapshot(path: string, folder: string, env: Env): Promise<string> {
    const segments = segmentsOf(path, env, new Report());
    if (segments.length < 2) return files.snapshot(path, folder, env);
    // The copy is not compressed, and its name drops the second id that marks a reverted thread.
    const copy = join(folder, basename(path).replace(/(_[0-9a-f-]{36})?\.jsonl(\.zst)?$/, ".jsonl"));
    await writeNewFile(copy, joinedLines(path, segments), () => {});
    return copy;
  }
  return { ...files, snapshot };
}
