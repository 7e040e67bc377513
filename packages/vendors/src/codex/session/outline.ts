import { OpalError } from "@opal/core";
import { asCount, asObject, asTime, isActivity, Report } from "@opal/session/for-vendors";
import { entriesOfItem } from "./items.ts";
import { messageEntries } from "./messages.ts";
import { linesOf, type Segment } from "./rollout.ts";

export interface Outline {
  /** The ranges of positions that rollbacks undid. */
  undone: { start: number; end: number }[];
  lastCompaction: number | undefined;
  end: number;
  /** Whether somebody spoke or acted in a line that Opal did not write. */
  used: boolean;
  nextOrdinal: number;
  updatedAt: string | undefined;
}

/** Makes a first pass over a thread, to find what later lines decide about earlier ones, such as rollbacks. */
export function outlineOf(segments: Segment[], report: Report): Outline {
  const prompts: number[] = [];
  const undone: Outline["undone"] = [];
  let compactions: number[] = [];
  let end = 0;
  let used = false;
  let nextOrdinal = 0;
  let lastTime: unknown;
  const ignoredReport = new Report();
  const lines = linesOf(segments, { encoding: "latin1", report, onEnd: (position) => (end = position) });
  for (const { type, payload, position, ordinal, timestamp, writer } of lines) {
    if (!used && writer !== "opal" && type === "response_item") {
      used = entriesOfItem(payload, position, { project: ".", current: "." }, ignoredReport).some(isActivity);
    }
    if (typeof ordinal === "number") nextOrdinal = ordinal + 1;
    if (type === "response_item") lastTime = timestamp ?? lastTime;
    if (type === "compacted") compactions.push(position);
    else if (type === "response_item" && payload.role === "user") {
      if (messageEntries(payload, ignoredReport).some((entry) => entry.type === "user")) prompts.push(position);
    } else if (payload.type === "thread_rolled_back") {
      const turns = prompts.splice(Math.max(0, prompts.length - (asCount(payload.num_turns) ?? 0)));
      const [start = position] = turns;
      report.lose("undone_turn", turns.length);
      undone.push({ start, end: position });
      compactions = compactions.filter((at) => at < start);
    }
  }
  return { undone, lastCompaction: compactions.at(-1), end, used, nextOrdinal, updatedAt: asTime(lastTime) };
}

/** Where the turn ends that has this id, or a message with this id. */
export function endOfTurn(segments: Segment[], leaf: string): number | undefined {
  let found = false;
  for (const { payload, position } of linesOf(segments, { encoding: "latin1" })) {
    if (found && (payload.type === "task_started" || payload.type === "thread_rolled_back")) return position;
    found ||= [payload.turn_id, payload.id, asObject(payload.item).id].includes(leaf);
  }
  if (found) return undefined;
  throw new OpalError("not_found", `The session has no turn or message "${leaf}".`, {
    hint: "Give the `turn_id` of the last turn to keep, or the `id` of one of its messages.",
  });
}
