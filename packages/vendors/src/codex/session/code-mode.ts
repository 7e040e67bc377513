import type { Report } from "@opal/session/for-vendors";
import {
  asId,
  asObject,
  type EntryBody,
  type JsonObject,
  type Outcome,
  textOf,
  textPart,
} from "@opal/session/for-vendors";
import { recordedCallsOfScript, type ScriptRun } from "./script-calls.ts";
import { type RecordedCall, recordedCallOf } from "./script-events.ts";
import type { Folders } from "./tool-reading.ts";

const YIELDED = /^Script running with cell ID (\S+)\n/;
const TURN_ENDS = new Set<unknown>(["task_complete", "turn_aborted", "task_started"]);

interface OpenScript extends ScriptRun {
  id: string;
  /** The id of the call whose result will report on the script next: the script's own call, or a `wait`. */
  awaited: string | undefined;
  /** The id by which `wait` refers to the script, once the script has outlasted its own call. */
  cell?: string;
}

/**
 * Turns calls of `exec` into the calls that their scripts made. They are given when the script ends, so that
 * an entry never changes as the file grows.
 */
export class CodeMode {
  #open: OpenScript[] = [];
  #events: RecordedCall[] = [];
  readonly #folders: Folders;
  readonly #report: Report;

  constructor(folders: Folders, report: Report) {
    this.#folders = folders;
    this.#report = report;
  }

  /** Returns the entries that replace this entry. There are none while its script is still running. */
  entries(entry: EntryBody): EntryBody[] {
    if (entry.type === "call" && entry.tool.kind === "unknown") {
      const { name, input } = entry.tool;
      if (name === "exec" && typeof input === "string") {
        this.#open.push({ id: entry.id, awaited: entry.id, script: input, printed: [], failed: false });
        return [];
      }
      const waited = name === "wait" && this.#open.find(({ cell }) => cell && cell === asId(asObject(input).cell_id));
      if (waited) {
        waited.awaited = entry.id;
        return [];
      }
    }
    if (entry.type === "user") return [...this.#abandon(({ cell }) => !cell), entry];
    const script = entry.type === "result" && this.#open.find(({ awaited }) => awaited === entry.id);
    return script ? this.#advance(script, entry.outcome) : [entry];
  }

  /** Takes an `event_msg`, and returns the entries of any scripts that it ends. */
  event(payload: JsonObject): EntryBody[] {
    if (!this.#open.length) return [];
    if (TURN_ENDS.has(payload.type)) return this.#abandon(() => true);
    const recorded = recordedCallOf(payload, this.#folders, this.#report);
    if (recorded) this.#events.push(recorded);
    return [];
  }

  #advance(script: OpenScript, { parts, failed }: Outcome): EntryBody[] {
    const [first, ...rest] = parts;
    const text = first?.type === "text" ? first.text : "";
    const [status = "", cell] = YIELDED.exec(text) ?? [];
    const printed = first?.type === "text" ? [textPart(text.slice(status.length)), ...rest] : parts;
    script.printed.push(...printed.filter((part) => part.type === "image" || textOf([part])));
    script.failed = failed;
    if (!cell) return this.#close(script);
    script.cell = cell;
    script.awaited = undefined;
    return [];
  }

  #abandon(test: (script: OpenScript) => boolean): EntryBody[] {
    return this.#open.filter(test).flatMap((script) => {
      this.#report.lose("unanswered_call");
      script.printed.push(textPart("The script had not finished when the turn ended."));
      script.failed = true;
      return this.#close(script);
    });
  }

  #close(script: OpenScript): EntryBody[] {
    this.#open = this.#open.filter((each) => each !== script);
    const recordedCalls = recordedCallsOfScript(script, this.#events, this.#folders, this.#report);
    if (!this.#open.length) this.#events = [];
    if (recordedCalls.some(({ tool }) => tool.kind !== "unknown")) this.#report.lose("script");
    return recordedCalls.flatMap(({ tool, outcome }, at): EntryBody[] => {
      const id = at ? `${script.id}_${at + 1}` : script.id;
      return [
        { type: "call", id, tool },
        { type: "result", id, outcome },
      ];
    });
  }
}
