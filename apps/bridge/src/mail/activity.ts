import { resolve } from "node:path";
import type { AgentHost, brokerOperations } from "@opal/client";
import { clip, type EventBody, type InputOf } from "@opal/core";

/** This is more text than the broker's journal keeps, and far less than its socket's frame limit. */
const MAX_TEXT_LENGTH = 4000;

type Activity = InputOf<typeof brokerOperations.record>["activity"];

/**
 * Reports an agent's activity to the broker, for its journal and its observers. Activity during a broker outage is
 * dropped.
 */
export class ActivityReporter {
  readonly #host: AgentHost;
  readonly #cwd: string;
  readonly #onFailure: (error: unknown) => void;
  /** The files of each running edit, by call id. They are reported as written only if the edit completes. */
  readonly #edits = new Map<string, string[]>();

  constructor(host: AgentHost, cwd: string, onFailure: (error: unknown) => void) {
    this.#host = host;
    this.#cwd = cwd;
    this.#onFailure = onFailure;
  }

  /** Reports an event. `seqs` are the numbers of the messages that started the turn. */
  report(event: EventBody, turnId: string | undefined, seqs?: number[]): void {
    for (const activity of this.#activitiesOf(event, seqs)) {
      if ("text" in activity) activity.text = clip(activity.text, MAX_TEXT_LENGTH);
      this.#host.call("record", { activity: { ...activity, turnId } }).catch(this.#onFailure);
    }
  }

  #activitiesOf({ type, data }: EventBody, seqs: number[] | undefined): Activity[] {
    switch (type) {
      case "turn/start":
        return [{ type: "turn_started", text: data.text, seqs }];
      case "tool/start":
      case "permission/request":
        // Some ACP agents announce an edit only by asking for it.
        if (data.paths?.length) this.#edits.set(data.callId, data.paths);
        // A request without a deadline is decided by the policy, so no person needs to hear of it.
        return "deadlineAt" in data && data.deadlineAt ? [{ type: "permission_requested", text: data.title }] : [];
      case "tool/update": {
        const paths = data.status === "completed" ? (this.#edits.get(data.callId) ?? []) : [];
        if (data.status !== "running") this.#edits.delete(data.callId);
        return paths.map((path) => ({ type: "file_written", path: resolve(this.#cwd, path) }));
      }
      case "turn/end":
      case "turn/error":
        this.#edits.clear();
        return [{ type: "turn_ended", text: type === "turn/end" ? data.answer : `Failed: ${data.error.message}` }];
      default:
        return [];
    }
  }
}
