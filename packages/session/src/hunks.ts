import { quote } from "shlex";
import { operand } from "./shell-idioms.ts";
import type { FileChange, Hunk, Replacement, Tool } from "./tools.ts";

export function linesOf(text: string): string[] {
  return text ? text.replace(/\n$/, "").split("\n") : [];
}

/** Makes a hunk in which the lines that both texts begin or end with are context. */
function hunkOf(before: string, after: string): Hunk {
  const old = linesOf(before);
  const next = linesOf(after);
  const shared = Math.min(old.length, next.length);
  let head = 0;
  let tail = 0;
  while (head < shared && old[head] === next[head]) head++;
  while (head + tail < shared && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  return [
    ...old.slice(0, head).map((line) => ` ${line}`),
    ...old.slice(head, old.length - tail).map((line) => `-${line}`),
    ...next.slice(head, next.length - tail).map((line) => `+${line}`),
    ...old.slice(old.length - tail).map((line) => ` ${line}`),
  ];
}

export function replaced(text: string, { before, after, everywhere }: Replacement): string {
  return everywhere ? text.replaceAll(before, () => after) : text.replace(before, () => after);
}

/** The runs of whole lines that a replacement touches. */
export function* touchedLines(file: string, { before, everywhere }: Replacement): Generator<string> {
  for (let match = file.indexOf(before); match !== -1; ) {
    const start = match && file.lastIndexOf("\n", match - 1) + 1;
    let end: number;
    do {
      const matchEnd = match + before.length;
      end = file.indexOf("\n", matchEnd) + 1 || file.length;
      match = everywhere ? file.indexOf(before, matchEnd) : -1;
    } while (match !== -1 && match < end);
    yield file.slice(start, end);
  }
}

/**
 * Converts replacements to hunks. A replacement may begin in mid-line or match many times, and a hunk can do neither,
 * so the hunks are exact only if the `original` file is given.
 */
export function hunksOf(replacements: Replacement[], original: string | undefined): Hunk[] {
  let file = original ?? "";
  return replacements.flatMap((replacement) => {
    const { before, after } = replacement;
    if (!before || !file.includes(before)) return [hunkOf(before, after)];
    const hunks = Array.from(touchedLines(file, replacement), (lines) => hunkOf(lines, replaced(lines, replacement)));
    file = replaced(file, replacement);
    return hunks;
  });
}

/** Converts a hunk to a replacement. The context stays on both sides, so that an insertion keeps its place. */
function replacementOf(hunk: Hunk): Replacement {
  const without = (sign: string) => hunk.filter((line) => line[0] !== sign).map((line) => line.slice(1));
  const [before, after] = [without("+"), without("-")];
  // The last line break counts where lines go and none stay, and where there is nothing else to look for.
  const ending = !after.length || !before.join("\n") ? "\n" : "";
  return { before: before.join("\n") + ending, after: after.length ? after.join("\n") + ending : "" };
}

const shell = (command: string): Tool => ({ kind: "shell", command });

function hunkTool(path: string, hunk: Hunk): Tool {
  if (hunk.some((line) => line[0] !== "+")) return { kind: "edit", path, replacements: [replacementOf(hunk)] };
  // A hunk that only adds goes at the file's end, which a replacement cannot say.
  return shell(`printf '%s\\n' ${quote(hunk.map((line) => line.slice(1)).join("\n"))} >> ${operand(path)}`);
}

/** A patch's change as writes, edits and commands, for an agent that has no patches. */
export function toolsOfChange(change: FileChange): Tool[] {
  const { path } = change;
  if (change.action === "add") return [{ kind: "write", path, content: change.content }];
  if (change.action === "delete") return [shell(`rm ${operand(path)}`)];
  const edits = change.hunks.map((hunk) => hunkTool(path, hunk));
  return change.moveTo ? [...edits, shell(`mv ${operand(path)} ${operand(change.moveTo)}`)] : edits;
}
