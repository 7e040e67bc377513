import { textOf } from "../entries.ts";
import type { Session } from "../format.ts";
import { Report } from "../report.ts";

// Twins in different formats differ in their calls and their markup, so they are compared by their words.

interface Words {
  prompt: boolean;
  normalizedText: string;
  position: number;
}

function wordsOf(session: Session): Words[] {
  const words: Words[] = [];
  for (const entry of session.entries(new Report())) {
    if (entry.origin.replayed || (entry.type !== "user" && entry.type !== "assistant")) continue;
    const text = entry.type === "user" ? textOf(entry.parts) : entry.text;
    words.push({
      prompt: entry.type === "user",
      normalizedText: text.slice(0, 400).replace(/[^\p{L}\p{N}]/gu, ""),
      position: entry.origin.position,
    });
  }
  return words;
}

/**
 * Checks that `session` has all the prompts of `part` in order, and its last message too. If so, returns the position
 * of whatever follows them in `session`, or the session's end. Otherwise returns undefined.
 */
export function endOfSharedHistory(session: Session, part: Session): number | undefined {
  const mine = wordsOf(session);
  let next = 0;
  for (const { prompt, normalizedText } of wordsOf(part).filter(
    (each, at, all) => each.prompt || at === all.length - 1,
  )) {
    while (next < mine.length && (mine[next]?.prompt !== prompt || mine[next]?.normalizedText !== normalizedText))
      next++;
    if (next++ >= mine.length) return undefined;
  }
  return mine[next]?.position ?? session.end;
}

export const holdsAllOf = (session: Session, part: Session) => endOfSharedHistory(session, part) !== undefined;
