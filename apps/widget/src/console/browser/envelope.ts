// A model gets its mail wrapped in ids and guidance (see `mailPrompt`). This file removes those for a human reader.

const HEADING = /^\[Opal\] (.+? from .+?) \(id \S+\)(?:, to your message \S+)?:/;

interface Passage {
  heading?: string;
  text: string;
}

/**
 * Splits a prompt that delivers mail into its messages, and returns any other prompt whole. The body of a message is
 * quoted, so it cannot be mistaken for a heading.
 */
export function passagesOf(prompt: string): Passage[] {
  if (!HEADING.test(prompt)) return [{ text: prompt }];
  return prompt.split("\n\n").flatMap((paragraph): Passage[] => {
    const [whole, heading] = HEADING.exec(paragraph) ?? [];
    if (whole && heading) return [{ heading, text: paragraph.slice(whole.length + 1).replace(/^> /gm, "") }];
    return paragraph.startsWith("[Opal] ") ? [] : [{ text: paragraph }];
  });
}

/** Removes the mail wrapping from a session's title, which is often its first prompt joined into one line. */
export const plainTitle = (title: string) =>
  HEADING.test(title)
    ? title
        .replace(HEADING, "$1:")
        .replace(": > ", ": ")
        .replace(/ \[Opal\] .*/, "")
    : title;
