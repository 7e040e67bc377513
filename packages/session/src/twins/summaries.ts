import type { Shaping } from "../pipeline.ts";

/** Each summary costs a turn, and a session that is in use may change while every one of them is written. */
const MAX_SUMMARIES = 2;

type Summarize = Shaping["summarize"];

/**
 * Lets a model write a summary while the twins' lock is free, as that may take minutes. An `attempt`, which takes the
 * lock, is stopped where it needs a summary that is not written yet, and is made again once it is.
 */
export async function withSummaryUnlocked<Result>(
  summarize: Summarize,
  warnings: string[],
  attempt: (summarize: Summarize) => Promise<Result>,
): Promise<Result> {
  if (!summarize) return attempt(undefined);
  const written = new Map<string, string>();
  for (;;) {
    let missing: string | undefined;
    let used = false;
    try {
      const result = await attempt(async (prompt) => {
        used = written.has(prompt);
        if (used || written.size === MAX_SUMMARIES) return written.get(prompt) ?? "";
        missing = prompt;
        throw new Error("The summary is not written yet.");
      });
      if (written.size && !used)
        warnings.push("The sessions changed while the summary was written, so it was not used.");
      return result;
    } catch (error) {
      if (missing === undefined) throw error;
      written.set(missing, await summarize(missing));
    }
  }
}
