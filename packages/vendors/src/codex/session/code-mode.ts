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
import { deedsOfScript, type ScriptRun } from "./script-calls.ts";
import { type Deed, deedOf } from "./script-events.ts";
import type { Folders } from "./tool-reading.ts";

const YIELDED = /^Script running with cell ID (\S+)\n/;
const TURN_ENDS = new Set<unknown>(["task_complete", "turn_aborted", "task_started"]);

interface OpenScript extends ScriptRun {
  id: string;
  /** The call whose result will tell more of it: its own, or a `wait`. */
  awaited: string | undefined;
  /** The name by which `wait` knows it, once it has outlasted its own call. */
  cell?: string;
}

/**
 * Turns calls of `exec` into the calls that their scripts made. They are given when the script ends, so that
 * an entry never changes as the file grows.
 */
export class CodeMode {
  #open: OpenScript[] = [];
  #events: Deed[] = [];
  readonly #folders: Folders;
  readonly #report: Report;

  constructor(folders: Folders, report: Report) {
    this.#folders = folders;
    this.#report = report;
  }

  /** The entries that stand for this one. */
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

  /** The entries that an `event_msg` settles. */
  event(payload: JsonObject): EntryBody[] {
    if (!this.#open.length) return [];
    if (TURN_ENDS.has(payload.type)) return this.#abandon(() => true);
    const deed = deedOf(payload, this.#folders, this.#report);
    if (deed) this.#events.push(deed);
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
    const deeds = deedsOfScript(script, this.#events, this.#folders, this.#report);
    if (!this.#open.length) this.#events = [];
    if (deeds.some(({ tool }) => tool.kind !== "unknown")) this.#report.lose("script");
    return deeds.flatMap(({ tool, outcome }, at): EntryBody[] => {
      const id = at ? `${script.id}_${at + 1}` : script.id;
      return [
        { type: "call", id, tool },
        { type: "result", id, outcome },
      ];
    });
  }
}
