import { existsSync, readFileSync, statSync } from "node:fs";
import type { FileChange } from "@opal/core";
import type { PatchChange } from "./protocol.ts";

const MAX_SHOWN_FILE_BYTES = 2 ** 20;

/** The text that overwriting the file would lose, unless the file is too large, binary or unreadable. */
function presentText(path: string): string | undefined {
  try {
    const stats = statSync(path);
    const text = stats.isFile() && stats.size <= MAX_SHOWN_FILE_BYTES ? readFileSync(path, "utf8") : undefined;
    return text?.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/** The hunk that replaces the whole of one text with another. */
function replacement(before: string, after: string): string {
  const linesOf = (text: string) => (text ? text.replace(/\n$/, "").split("\n") : []);
  const range = ({ length }: string[]) => `${length ? 1 : 0},${length}`;
  const [removed, added] = [linesOf(before), linesOf(after)];
  const lines = [...removed.map((line) => `-${line}\n`), ...added.map((line) => `+${line}\n`)];
  return `@@ -${range(removed)} +${range(added)} @@\n${lines.join("")}`;
}

/** Says what a patch would do to a file. Codex calls it adding or moving even when a file is already at that path. */
export function fileChanges({ path, diff, kind }: PatchChange): FileChange[] {
  const arrivalAt = (target: string) => (existsSync(target) ? "overwrite" : "create");
  if (kind.type === "add") return [{ path, action: arrivalAt(path), diff: replacement(presentText(path) ?? "", diff) }];
  if (kind.type === "delete") return [{ path, action: "delete", diff: replacement(diff, "") }];
  if (!kind.move_path || kind.move_path === path) return [{ path, action: "edit", diff }];
  const hunks = diff.replace(`\n\nMoved to: ${kind.move_path}`, "");
  return [
    { path, action: "delete" },
    { path: kind.move_path, action: arrivalAt(kind.move_path), ...(hunks && { diff: hunks }) },
  ];
}
