import { randomUUID } from "node:crypto";
import { appendFileSync, readFileSync } from "node:fs";
import { assistant, conversation, jsonl, message, parseLines, row, user } from "./fixtures.ts";
import { syncSessions } from "./operations.ts";

export const saidIn = (path) => conversation(parseLines(readFileSync(path, "utf8")));
export const turns = (...texts) => texts.flatMap((text) => [`user: ${text}`, `assistant: re ${text}`]);

function claudeTurn(text, parent, fields = {}) {
  const [asked, answered] = [randomUUID(), randomUUID()];
  return [row(asked, parent, user(text, fields)), row(answered, asked, assistant(`re ${text}`))];
}

/** A Claude Code session in its agent's home, with a turn for each text. */
export function claudeSession(home, texts, fields = {}) {
  const id = randomUUID();
  const path = home.save(
    claudeTurn(texts[0], null, { timestamp: new Date().toISOString(), ...fields }),
    `.claude/projects/p/${id}.jsonl`,
  );
  for (const text of texts.slice(1)) speak(path, text);
  return { id, path };
}

/** Takes a turn as the file's agent would. In Claude Code, `back` rewinds that many turns first. */
export function speak(path, text, back = 0) {
  if (path.includes("/.codex/"))
    return appendFileSync(path, jsonl([message("user", text), message("assistant", `re ${text}`)]));
  const linked = parseLines(readFileSync(path, "utf8")).filter(({ uuid }) => uuid);
  const rows = claudeTurn(text, linked.at(-1 - 2 * back).uuid);
  appendFileSync(path, jsonl([...rows, { type: "last-prompt", leafUuid: rows[1].uuid }]));
}

/** Registers the session as open, in this process. Returns the record's path. */
export const openInClaude = (home, sessionId) => home.save([{ sessionId }], `.claude/sessions/${process.pid}.json`);

/** The counts that are not zero. */
export async function sync(home, options = {}) {
  const { details: _, ...counts } = await syncSessions({ env: home.env, ...options });
  return Object.fromEntries(Object.entries(counts).filter(([, count]) => count));
}
