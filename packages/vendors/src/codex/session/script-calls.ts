import type { Report, Tool } from "@opal/session/for-vendors";
import {
  asId,
  asObject,
  asString,
  type JsonObject,
  type Outcome,
  type Part,
  parseObject,
  textOf,
  textPart,
} from "@opal/session/for-vendors";
import { callsInScript } from "./script.ts";
import type { RecordedCall } from "./script-events.ts";
import { wasPrinted, wasSpelledOut } from "./script-visibility.ts";
import { type Folders, namedTool } from "./tool-reading.ts";

export interface ScriptRun {
  script: string;
  /** What the script printed, which is all that the model saw. */
  printed: Part[];
  failed: boolean;
}

const COMMANDS = new Set(["exec_command", "write_stdin"]);
const NOT_PRINTED =
  "A script made this call, and did not print all of its output. The script follows, with what it printed.";

/** A key that is equal for a call in a script and for its event. */
function matchKeyOf(tool: Tool): string {
  if (tool.kind === "patch") return String(tool.changes.map(({ path }) => path).sort());
  if (tool.kind === "mcp") return `${tool.server}__${tool.name}`.replace(/\W/g, "_");
  return JSON.stringify(tool);
}

const objectIn = (part: Part) => (part.type === "text" && part.text[0] === "{" ? parseObject(part.text) : undefined);

/** Parses a printed part that is the whole result of a command. */
function commandResult(part: Part): JsonObject | undefined {
  const result = objectIn(part);
  return typeof result?.output === "string" && "wall_time_seconds" in result ? result : undefined;
}

function commandOutcome({ output, exit_code, session_id }: JsonObject): Outcome {
  const exitCode = typeof exit_code === "number" ? exit_code : undefined;
  const running = asId(session_id) === undefined ? "" : `Process running with session ID ${session_id}\n`;
  return { parts: [textPart(running + output)], failed: !!exitCode, exitCode };
}

/** Whether something printed only repeats one of these results. */
function repeats(part: Part, outcomes: Outcome[]): boolean {
  if (part.type === "image") {
    return outcomes.some(({ parts }) => parts.some((each) => each.type === "image" && each.base64 === part.base64));
  }
  const { output, content } = objectIn(part) ?? {};
  const text = asString(output ?? (Array.isArray(content) ? asObject(content[0]).text : undefined)) ?? part.text;
  return text === "{}" || outcomes.some(({ parts }) => textOf(parts).trim() === text.trim());
}

/**
 * Whether an event's output may go into the twin. The output of an applied patch always may, since it only names the
 * patch's own files.
 */
function isKnown({ tool, outcome }: RecordedCall, { printed }: ScriptRun): boolean {
  return (tool.kind === "patch" && !outcome.failed) || wasPrinted(outcome.parts, printed);
}

/** Returns the calls that have events, followed by the script itself with whatever else it printed. */
function withScript(run: ScriptRun, events: RecordedCall[], report: Report): RecordedCall[] {
  const { script, printed, failed } = run;
  const recordedCalls = events.map((event) => {
    if (isKnown(event, run)) return event;
    report.lose("unseen_output");
    return { tool: event.tool, outcome: { ...event.outcome, parts: [textPart(NOT_PRINTED)] } };
  });
  const outcomes = recordedCalls.map(({ outcome }) => outcome);
  const parts = printed.filter((part) => !repeats(part, outcomes));
  return [...recordedCalls, { tool: { kind: "unknown", name: "exec", input: script }, outcome: { parts, failed } }];
}

/**
 * Returns what a script did as native calls. The script's text names the calls, and its events and printed output give
 * their results. Neither is enough alone: many calls leave no event, and many scripts compute their calls. An event's
 * output is kept only if the script printed it. The events that are used are removed from `events`.
 */
export function recordedCallsOfScript(
  run: ScriptRun,
  events: RecordedCall[],
  folders: Folders,
  report: Report,
): RecordedCall[] {
  const written = callsInScript(run.script);
  // Nothing tells how far a script of several calls got before it failed.
  if (!written?.length || (run.failed && (written.length > 1 || events.length))) {
    const all = events.splice(0);
    const spelledOut = all.filter(({ tool }) => wasSpelledOut(tool, run.script, run.printed, folders));
    report.lose("unseen_output", all.length - spelledOut.length);
    return withScript(run, spelledOut, report);
  }
  const calls = written.map(({ name, input }) => {
    const tool = namedTool(name, asString(input) ?? asObject(input), folders);
    const at = events.findIndex((event) => matchKeyOf(event.tool) === matchKeyOf(tool));
    const [event] = at === -1 ? [] : events.splice(at, 1);
    // A script spells an MCP tool's name as an identifier.
    return { name, tool: event?.tool.kind === "mcp" ? event.tool : tool, outcome: event?.outcome };
  });
  const matched = calls.flatMap(({ tool, outcome }) => (outcome ? [{ tool, outcome }] : []));

  let rest = run.printed;
  const commands = calls.filter(({ name }) => COMMANDS.has(name));
  const results = rest.map(commandResult).filter((result) => !!result);
  if (results.length === commands.length) {
    for (const [at, command] of commands.entries()) {
      const { tool, outcome } = command;
      // Codex may have cut the result that the script got, while the event has all of it.
      if (!outcome || !isKnown({ tool, outcome }, run)) command.outcome = commandOutcome(results[at] ?? {});
    }
    rest = rest.filter((part) => !commandResult(part));
  }
  const withheld = matched.filter((recorded) => !isKnown(recorded, run));
  // Keep the script, or what it printed would be taken for the output of its call.
  if (calls.some((call) => withheld.some(({ outcome }) => outcome === call.outcome))) {
    return withScript(run, matched, report);
  }
  report.lose("unseen_output", withheld.length);
  const known = calls.flatMap(({ outcome }) => outcome ?? []);
  rest = rest.filter((part) => !repeats(part, known));

  const unanswered = calls.filter(({ outcome, tool }) => !outcome && tool.kind !== "plan" && tool.kind !== "patch");
  const outputOwner = unanswered.at(-1) ?? calls.at(-1);
  return calls.map((call) => {
    const { tool, outcome = { parts: [], failed: run.failed } } = call;
    if (call === outputOwner) return { tool, outcome: { ...outcome, parts: [...outcome.parts, ...rest] } };
    const note = unanswered.includes(call) ? "It ran with the next call, whose result holds its output too." : "Done.";
    return { tool, outcome: call.outcome ?? { ...outcome, parts: [textPart(note)] } };
  });
}
