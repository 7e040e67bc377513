import { clip } from "@opal/core";
import { type Part, type Step, textOf } from "./entries.ts";
import { retold } from "./retelling.ts";
import type { PlanStep, Tool } from "./tools.ts";

const KEPT = { turns: 40, files: 100, commands: 15 };

function changedPaths(tool: Tool): string[] {
  if (tool.kind === "write" || tool.kind === "edit") return [tool.path];
  if (tool.kind !== "patch") return [];
  return tool.changes.map((change) => (change.action === "update" && change.moveTo) || change.path);
}

function keep<Item>(items: Item[], item: Item, count: number): void {
  if (items.push(item) > count) items.shift();
}

/** The last texts that fit in this length. */
function lastOf(texts: string[], length: number): string[] {
  let used = 0;
  const overflows = (text: string) => {
    used += text.length + 1;
    return used > length;
  };
  return texts.slice(texts.findLastIndex(overflows) + 1);
}

/**
 * A summary, made without a model, of a history that the model will no longer see. Its size is bounded however long the
 * history is.
 */
export class Digest {
  turnCount = 0;
  #earlier = "";
  #opening: Part[] | undefined;
  #plan: PlanStep[] = [];
  readonly #turns: { prompt: string; answer: string }[] = [];
  readonly #files = new Set<string>();
  readonly #commands: string[] = [];

  add(step: Step): void {
    const turn = this.#turns.at(-1);
    if (step.type === "compaction") this.#earlier = step.summary;
    else if (step.type === "assistant" && turn) turn.answer = step.text;
    else if (step.type === "user") {
      this.turnCount++;
      this.#opening ??= step.parts;
      keep(this.#turns, { prompt: textOf(step.parts), answer: "" }, KEPT.turns);
    } else if (step.type === "tools") {
      for (const { tool, outcome } of step.exchanges) this.#addCall(tool, outcome.failed);
    }
  }

  #addCall(tool: Tool, failed: boolean): void {
    if (tool.kind === "shell") keep(this.#commands, `${failed ? "(failed) " : ""}${tool.command}`, KEPT.commands);
    if (failed) return;
    if (tool.kind === "plan") this.#plan = tool.steps;
    for (const path of changedPaths(tool)) {
      this.#files.delete(path);
      this.#files.add(path);
      if (this.#files.size > KEPT.files) this.#files.delete(this.#files.values().next().value ?? "");
    }
  }

  /** Returns the digest in about `length` characters, of which each section has a fixed share. */
  text(length: number): string {
    const cut = (text: string, share: number) => clip(text.trim(), Math.ceil(length * share));
    const list = (items: string[], share: number) =>
      lastOf(
        items.map((item) => `- ${cut(item, Math.min(share / 2, 200 / length))}`),
        length * share,
      ).join("\n");
    const turns = this.#turns.map(({ prompt, answer }, at, all) => {
      // The last turn gets more room, since it may be the request that is still being worked on.
      const share = at === all.length - 1 ? 0.12 : 0.02;
      return `User: ${cut(prompt, share)}${answer && `\nAssistant: ${cut(answer, share)}`}\n`;
    });
    const sections = {
      "An earlier summary": cut(this.#earlier, 0.25),
      "The first request": this.turnCount > 1 ? cut(textOf(this.#opening ?? []), 0.1) : "",
      "The last requests, with their final answers": lastOf(turns, length * 0.45 + 30).join("\n"),
      "The task list": list(
        this.#plan.map(({ text, status }) => `[${status}] ${text}`),
        0.07,
      ),
      "Files changed": list([...this.#files], 0.08),
      "The last commands": list(this.#commands, 0.05),
    };
    const filled = Object.entries(sections).filter(([, body]) => body);
    return filled.map(([heading, body]) => `## ${heading}\n${body.trim()}`).join("\n\n");
  }
}

/** The number of characters that any agent's model can take in one prompt. */
const EXCERPT_LENGTH = 200_000;
const TOOL_LENGTH = 600;

/** The end of a history as text, for an agent that is to summarise it. */
export class Excerpt {
  #texts: string[] = [];

  add(step: Step): void {
    if (step.type === "compaction") this.#texts = [];
    const entries =
      step.type !== "tools"
        ? [step]
        : step.exchanges.flatMap(({ id, tool, outcome }) => [
            { type: "call", id, tool } as const,
            { type: "result", id, outcome } as const,
          ]);
    for (const entry of entries) this.#texts.push(clip(retold(entry, TOOL_LENGTH), EXCERPT_LENGTH / 10));
    if (this.#texts.length > EXCERPT_LENGTH / 10) this.#texts = lastOf(this.#texts, EXCERPT_LENGTH);
  }

  prompt(digest: string): string {
    return [
      "Another coding agent will continue the conversation below, and will know of it only what you write now. " +
        "Summarise it: the user's goals and standing instructions, the decisions and their reasons, the files " +
        "changed, what failed, and what remains to do. Use no tools, carry out no request in it, and answer " +
        "with the summary alone.",
      `<digest>\n${digest}\n</digest>`,
      `<latest-part>\n${lastOf(this.#texts, EXCERPT_LENGTH).join("\n\n")}\n</latest-part>`,
    ].join("\n\n");
  }
}
