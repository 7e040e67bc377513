import { type Env, OpalError } from "@opal/core";
import type { ReadOptions, Report, Session } from "@opal/session/for-vendors";
import {
  asString,
  type Entry,
  type EntryBody,
  inlined,
  type JsonObject,
  type Part,
  placed,
  textOf,
  textPart,
} from "@opal/session/for-vendors";
import { RETOLD } from "./importer.ts";
import { childrenOf, continues, isDelegate, type Lineage, latest, lineageAt, pathOf } from "./lineage.ts";
import { type Item, outlineOf, rowAt } from "./outline.ts";
import { callsIn, splitContent, timeOf } from "./rows.ts";
import { Store } from "./store.ts";
import { outcomeOf, toolOfCall } from "./tool-reading.ts";

/** Matches the texts that Hermes itself writes in the user's role. */
const NOTICE = /^\s*\[(SYSTEM|System|IMPORTANT)[: ]/;

export function promptEntries(parts: Part[]): EntryBody[] {
  if (NOTICE.test(textOf(parts))) return [{ type: "context", parts }];
  const pieces = textOf(parts).split(RETOLD);
  if (pieces.length === 1) return parts.length ? [{ type: "user", parts }] : [];
  // An import joins what Opal retold to the prompts around it.
  return pieces.flatMap((text, at) =>
    text.trim() ? [{ type: at % 2 ? "context" : "user", parts: [textPart(text.trim())] }] : [],
  );
}

function bodiesOf(row: JsonObject, { isSummary }: Item, cwd: string | undefined, report: Report): EntryBody[] {
  const { parts, summary = "" } = splitContent(row, report);
  if (isSummary) return [{ type: "compaction", summary }];
  switch (row.role) {
    case "user":
      return row.display_kind === "hidden" ? [{ type: "context", parts }] : promptEntries(parts);
    case "assistant": {
      if (row.reasoning || row.reasoning_content || row.codex_reasoning_items) report.lose("thinking");
      const text = textOf(parts);
      const calls = callsIn(row).map(
        ({ id, name, input }): EntryBody => ({ type: "call", id, tool: toolOfCall(name, input, cwd) }),
      );
      return text ? [{ type: "assistant", text }, ...calls] : calls;
    }
    case "tool":
      return [{ type: "result", id: asString(row.tool_call_id) ?? "", outcome: outcomeOf(parts) }];
    default:
      report.lose("agent_context");
      return [];
  }
}

function delegatesOf({ file, sessions }: Lineage): JsonObject[] {
  return sessions.flatMap((parent) =>
    childrenOf(Store.at(file), parent).filter((child) => isDelegate(child) && !continues(child, parent)),
  );
}

export function readSession(
  path: string,
  _report: Report,
  env: Env,
  { end, leaf, subagents }: ReadOptions = {},
): Session {
  const lineage = lineageAt(path);
  if (!lineage)
    throw new OpalError("not_found", `There is no session of Hermes at ${path}.`, { hint: "Name it by its id." });
  if (leaf !== undefined) {
    throw new OpalError("invalid_input", "A session of Hermes has no branches to choose from.", {
      hint: "Each branch is a session of its own. Name that one, without --leaf.",
    });
  }
  const { file, id, sessions } = lineage;
  const outline = outlineOf(lineage, end);
  const live = outline.filter(({ undone }) => !undone);
  const cwd = latest(lineage, "cwd");
  const startedAt = timeOf(sessions[0]?.started_at) ?? new Date(0).toJSON();

  const delegates = delegatesOf(lineage);
  function* transcript(delegate: JsonObject, report: Report): Generator<EntryBody> {
    if (subagents !== "inline") return report.lose("subagent_transcript");
    const id = String(delegate.id);
    yield* inlined(id, readSession(pathOf({ file, id }), report, env).entries(report));
  }

  function* entries(report: Report): Generator<Entry> {
    report.lose(
      "undone_turn",
      outline.filter(({ undone, rowId }) => undone && rowAt(file, rowId).role === "user").length,
    );
    const remainingDelegates = [...delegates];
    let at = startedAt;
    for (const item of live) {
      const row = rowAt(file, item.rowId);
      at = timeOf(row.timestamp) ?? at;
      const origin = { at, position: item.position, ...(item.replayed && { replayed: true }) };
      for (const body of bodiesOf(row, item, cwd, report)) yield placed(body, origin);
      // Only its start time ties a subagent to the call that started it.
      while (row.tool_name === "delegate_task" && Number(remainingDelegates[0]?.started_at) <= Number(row.timestamp)) {
        for (const body of transcript(remainingDelegates.shift() ?? {}, report)) yield placed(body, origin);
      }
    }
  }

  return {
    id,
    cwd,
    title: latest(lineage, "title"),
    startedAt,
    updatedAt: timeOf(rowAt(file, live.at(-1)?.rowId ?? null).timestamp) ?? startedAt,
    end: live.reduce((most, item) => Math.max(most, item.end), 0),
    tip: undefined,
    mirror: false,
    entries,
  };
}
