import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Env } from "@opal/core";
import type { ReadOptions, Report, Session } from "@opal/session/for-vendors";
import {
  asObject,
  asString,
  asTime,
  type Entry,
  type JsonObject,
  type Origin,
  objectInFile,
  PlanMode,
  parseObject,
  placed,
  SeenLines,
  type Span,
  SpanReader,
} from "@opal/session/for-vendors";
import { type Branch, liveBranch } from "./branch.ts";
import { entriesOfRow } from "./messages.ts";
import { indexRows } from "./row-index.ts";
import { Subagents } from "./subagents.ts";
import { TaskList } from "./tasks.ts";

const PLAN_ATTACHMENTS = new Map<unknown, boolean>([
  ["plan_mode", true],
  ["plan_mode_reentry", true],
  ["plan_mode_exit", false],
]);

/** Whether the session is in plan mode, if the row tells. */
function isPlanning({ permissionMode, attachment }: JsonObject): boolean | undefined {
  if (attachment) return PLAN_ATTACHMENTS.get(asObject(attachment).type);
  return permissionMode ? permissionMode === "plan" : undefined;
}

interface Source {
  path: string;
  folder: string;
  branch: Branch;
  startedAt: string;
  inline: boolean;
}

function* branchEntries({ path, folder, branch, startedAt, inline }: Source, report: Report): Generator<Entry> {
  const file = new SpanReader(path);
  const read = (span: Span) => parseObject(file.text(span)) ?? {};
  const subagents = new Subagents(path, folder, inline, report);
  const tasks = new TaskList();
  const seenLines = new SeenLines();
  const planMode = new PlanMode();
  try {
    let at = startedAt;
    for (const row of branch.rows) {
      const value = read(row);
      at = asTime(value.timestamp) ?? at;
      const origin: Origin = { at, position: row.offset };
      for (const body of entriesOfRow(value, report)) {
        tasks.follow(body);
        seenLines.follow(body);
        yield placed(body, origin);
        const transcript = subagents.after(body, value);
        if (transcript) for (const passage of transcript) yield placed(passage, origin);
      }
      const planning = isPlanning(value);
      if (planning !== undefined) for (const note of planMode.set(planning)) yield placed(note, origin);
      if (row.offset !== branch.summary?.offset) continue;
      for (const kept of branch.replayed) {
        for (const body of entriesOfRow(read(kept), report)) {
          seenLines.follow(body);
          yield placed(body, { ...origin, replayed: true });
        }
      }
    }
    planMode.finish(report);
  } finally {
    file.close();
  }
}

export function readTranscript(path: string, report: Report, _env: Env, options: ReadOptions = {}): Session {
  const id = basename(path, ".jsonl");
  // The subagents' transcripts are in a folder that is named like the session's file.
  const folder = join(dirname(path), id);
  const index = indexRows(path, report, options);
  const branch = liveBranch(index, report);
  const startedAt = index.startedAt ?? statSync(path).mtime.toISOString();

  const file = new SpanReader(path);
  const field = (span: Span | undefined, name: string) => span && asString(parseObject(file.text(span))?.[name]);
  const heading = (type: string, name: string) => field(index.headings.get(type), name);
  try {
    return {
      id,
      cwd: heading("cwd", "cwd"),
      title:
        heading("custom-title", "customTitle") ||
        asString(objectInFile(join(folder, "custom-title.json")).customTitle) ||
        heading("agent-name", "agentName") ||
        heading("ai-title", "aiTitle") ||
        heading("summary", "summary"),
      startedAt,
      updatedAt: index.updatedAt ?? startedAt,
      end: index.end,
      mirror: index.mirror,
      tip: field(branch.leaf, "uuid") ?? "",
      entries: branchEntries.bind(undefined, {
        path,
        folder,
        branch,
        startedAt,
        inline: options.subagents === "inline",
      }),
    };
  } finally {
    file.close();
  }
}
