// Describes what a call would do to files, for the person who is asked about it.
import { existsSync, readFileSync, statSync } from "node:fs";
import { clip, type FileChange } from "@opal/core";
import { structuredPatch } from "diff";

const MAX_FILE_BYTES = 2 ** 21;
const MAX_DIFF_LENGTH = 2 ** 16;
/** Comparing takes quadratic time, so texts that differ in more lines than this are shown as replaced whole. */
const MAX_CHANGED_LINES = 1000;

/** A file's text, which is empty if there is no such file. Returns undefined for what is large, binary or unreadable. */
export function presentText(path: string): string | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return "";
    const text = stats.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(path, "utf8") : undefined;
    return text?.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

function hunksBetween(before: string, after: string): string {
  const patch = structuredPatch("", "", before, after, "", "", { context: 3, maxEditLength: MAX_CHANGED_LINES });
  const linesOf = (text: string, sign: string) =>
    text
      ? text
          .replace(/\n$/, "")
          .split("\n")
          .map((line) => sign + line)
      : [];
  const wholeReplacement = () => {
    const removed = linesOf(before, "-");
    const added = linesOf(after, "+");
    return { oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines: removed.concat(added) };
  };
  const range = (start: number, count: number) => `${count ? start : start - 1},${count}`;
  return (patch?.hunks ?? [wholeReplacement()])
    .map(
      (hunk) =>
        `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@\n${hunk.lines.join("\n")}`,
    )
    .join("\n");
}

/** A change to a file that does not exist is reported as its creation. There is a diff if both texts are known. */
export function fileChange(path: string, action: FileChange["action"], before?: string, after?: string): FileChange {
  const diff = before !== undefined && after !== undefined && clip(hunksBetween(before, after), MAX_DIFF_LENGTH);
  return { path, action: action === "delete" || existsSync(path) ? action : "create", ...(diff && { diff }) };
}
