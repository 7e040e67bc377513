import { resolve } from "node:path";
import type { Activity } from "@opal/client";
import { clip } from "@opal/core";
import type { Member } from "./installation.ts";
import type { Run, Thread } from "./protocol.ts";
import { DELIVERY_PREFIX, outcomeOf } from "./turns.ts";

/** This limit is more than a journal keeps, and far less than a frame holds. */
const MAX_TEXT_LENGTH = 4000;

type TimedActivity = [key: string, at: number | null, activity: Activity];

/** Shortens a run's id to its end. T3's ids can be very long, and differ at the end. */
export const turnIdOf = ({ id }: Run) => id.slice(-256);

function* activitiesOf(thread: Thread, run: Run, { cwd, delivery }: Member): Generator<TimedActivity> {
  const turnId = turnIdOf(run);
  // Leave out the mail's text, because the whole project can read a journal.
  const prompt = run.userMessageId.startsWith(DELIVERY_PREFIX)
    ? "Mail"
    : (thread.messages.find(({ id }) => id === run.userMessageId)?.text ?? "");
  const seqs = run.userMessageId === delivery?.id ? delivery.mail.map(({ seq }) => seq) : undefined;
  yield ["start", run.startedAt, { type: "turn_started", turnId, text: prompt, seqs }];
  for (const item of thread.turnItems.filter(({ runId }) => runId === run.id)) {
    if (item.type === "approval_request")
      yield [item.id, item.updatedAt, { type: "permission_requested", turnId, text: item.prompt ?? item.requestKind }];
    if (item.type !== "file_change" || item.status !== "completed") continue;
    for (const { path } of item.changes?.length ? item.changes : [{ path: item.fileName }])
      yield [`${item.id} ${path}`, item.updatedAt, { type: "file_written", turnId, path: resolve(cwd, path) }];
  }
  const outcome = outcomeOf(thread, run);
  if (outcome) yield ["end", run.completedAt, { type: "turn_ended", turnId, text: outcome.text }];
}

/** Finds the activity in conversations since `since`, whoever started the turn. Each activity is returned once. */
export class ActivityFeed {
  readonly since: number;
  readonly #told = new Set<string>();

  constructor(since: number) {
    this.since = since;
  }

  *in(thread: Thread, member: Member): Generator<Activity> {
    for (const run of thread.runs) {
      if (run.startedAt === null || (run.completedAt ?? this.since) < this.since) continue;
      for (const [what, at, activity] of activitiesOf(thread, run, member)) {
        const key = `${run.id} ${what}`;
        if ((at ?? this.since) < this.since || this.#told.has(key)) continue;
        this.#told.add(key);
        yield "text" in activity ? { ...activity, text: clip(activity.text, MAX_TEXT_LENGTH) } : activity;
      }
    }
  }
}
