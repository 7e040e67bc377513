import { randomUUID } from "node:crypto";
import { type Env, jsonLine, VERSION } from "@opal/core";
import type { JsonObject, Report, Target } from "@opal/session/for-vendors";
import { asReminders, type Part, type Step, textOf, textPart } from "@opal/session/for-vendors";
import { type Display, showAnswer, showCall, showCompaction, showPrompt } from "./display.ts";
import { modelProvider } from "./home.ts";
import { contentOf } from "./messages.ts";
import { callItem, codexTool, outputItem } from "./tool-writing.ts";

const userMessage = (parts: Part[]) => ({ type: "message", role: "user", content: parts.map(contentOf) });

function* withNext(steps: Iterable<Step>): Generator<[Step, Step | undefined]> {
  let held: Step | undefined;
  for (const step of steps) {
    if (held) yield [held, step];
    held = step;
  }
  if (held) yield [held, undefined];
}

/**
 * A new rollout is in the legacy form. Its title and its UI history come from plain files, so that they follow
 * whatever is appended; a paginated one keeps both in Codex's databases. An existing file is continued in the
 * form that it has.
 *
 * There is no `turn_context`: the model, the approvals and the sandbox are left to the user's configuration.
 */
export function* rolloutLines(target: Target, steps: Iterable<Step>, report: Report, env: Env): Generator<string> {
  const { id, cwd } = target;
  const paginated = !!target.after;
  let ordinal = Number(target.after);
  let timestamp = target.startedAt;
  let turn_id: string | undefined;

  const line = (type: string, payload: JsonObject) =>
    jsonLine({ timestamp, ordinal: paginated ? ordinal++ : undefined, type, payload, writer: "opal" });

  function* endTurn(): Generator<string> {
    if (turn_id) yield line("event_msg", { type: "task_complete", turn_id });
    turn_id = undefined;
  }

  function* show({ origin }: Step, display: Display): Generator<string> {
    if (origin.replayed) return;
    if (!turn_id) {
      turn_id = randomUUID();
      yield line("event_msg", { type: "task_started", turn_id });
    }
    if (!paginated) yield line("event_msg", display.legacy(turn_id));
    else
      yield line("event_msg", {
        type: "item_completed",
        thread_id: id,
        turn_id,
        item: { id: randomUUID(), ...display.item() },
      });
  }

  if (target.after === undefined) {
    // The picker hides sources that it does not know.
    const origin = { originator: "opal", cli_version: VERSION, source: "cli" };
    yield line("session_meta", { id, timestamp, cwd, ...origin, model_provider: modelProvider(env) });
  }
  // The picker lists only threads that show a prompt.
  let listed = target.after !== undefined;
  for (const [step, next] of withNext(steps)) {
    if (step.type === "user" && !step.origin.replayed) yield* endTurn();
    timestamp = step.origin.at;
    if (!listed && step.type !== "context") {
      if (step.type !== "user") yield* show(step, showPrompt(target.title));
      listed = true;
    }
    switch (step.type) {
      case "user":
        yield* show(step, showPrompt(textOf(step.parts) || "[Image]"));
        yield line("response_item", userMessage(step.parts));
        break;
      case "context":
        yield line("response_item", userMessage(asReminders(step.parts)));
        break;
      case "assistant": {
        const phase = next?.type === "tools" || next?.type === "assistant" ? "commentary" : "final_answer";
        yield* show(step, showAnswer(step.text, phase));
        yield line("response_item", {
          type: "message",
          role: "assistant",
          content: [{ type: "output_text", text: step.text }],
          phase,
        });
        break;
      }
      case "tools": {
        const calls = step.exchanges.map((exchange) => {
          const tool = codexTool(exchange, report);
          return { exchange, tool, item: callItem(exchange.id, tool, cwd) };
        });
        for (const { item } of calls) yield line("response_item", item);
        for (const { exchange, tool, item } of calls) {
          yield* show(step, showCall(exchange.id, tool, exchange.outcome, cwd));
          yield line("response_item", outputItem(item, exchange.outcome));
        }
        break;
      }
      case "compaction":
        yield line("compacted", {
          message: step.summary,
          replacement_history: [userMessage([textPart(step.summary)])],
        });
        yield* show(step, showCompaction);
    }
  }
  yield* endTurn();
}
