import { randomUUID } from "node:crypto";
import { appendFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@opal/core";
import type { SessionAddress, SessionFormat } from "@opal/session/for-vendors";
import { ifReadable, namesIn } from "@opal/session/for-vendors";
import { geminiHome } from "../home.ts";
import { holderOf } from "./holder.ts";
import { chatsFolder, claimFolder, projectsFolder } from "./home.ts";
import { headerField, isGeminiSession } from "./log.ts";
import { opening, previewSession } from "./preview.ts";
import { readSession } from "./reader.ts";
import { metadataLine, sessionLines } from "./writer.ts";

/** Gemini's models have 1,048,576 tokens, and it summarizes a history that fills half of them. */
const CONTEXT_TOKENS = 500_000;

const shortId = (id: string) => id.slice(0, 8);

/**
 * Picks the file in which a session continues. Loading a session can leave a second file with its id but without the
 * conversation.
 */
function continuedFile(a: string, b: string): string {
  const rank = (path: string) =>
    ifReadable(() => opening(path))?.firstPrompt === undefined ? 0 : statSync(path).mtimeMs;
  return rank(b) > rank(a) ? b : a;
}

/** A file's name has only the start of the id, so the rest is read from its header. */
function sessionsIn(env: Env, isWanted: (name: string) => boolean): SessionAddress[] {
  const paths = new Map<string, string>();
  for (const project of namesIn(projectsFolder(env))) {
    const folder = join(projectsFolder(env), project, "chats");
    const names = new Set(namesIn(folder));
    for (const name of names) {
      // A document that Gemini has resumed goes on in a log of the same name.
      if (!/^session-.*\.jsonl?$/.test(name) || names.has(`${name}l`) || !isWanted(name)) continue;
      const path = join(folder, name);
      const id = ifReadable(() => headerField(path, "sessionId"));
      const other = id && paths.get(id);
      if (id) paths.set(id, other ? continuedFile(other, path) : path);
    }
  }
  return Array.from(paths, ([id, path]) => ({ id, path }));
}

export const geminiFormat: SessionFormat = {
  agent: "gemini",
  home: geminiHome,
  list: (env) => sessionsIn(env, () => true),
  watched: (env) => [projectsFolder(env)],
  detect: isGeminiSession,
  locate: (id, env) => sessionsIn(env, (name) => name.includes(shortId(id))).find((each) => each.id === id)?.path,
  preview: previewSession,
  read: readSession,
  holder: holderOf,
  resumeCommand: (id) => ["gemini", "--resume", id],
  promptCommand: (id) => ["gemini", "--resume", id],
  writer: {
    allocate({ cwd, startedAt }, env) {
      const id = randomUUID();
      // ACP's `session/load` finds a session only by this ending.
      const name = `session-${startedAt.slice(0, 16).replaceAll(":", "-")}-${shortId(id)}.jsonl`;
      return { id, path: join(chatsFolder(cwd, env), name) };
    },
    write: sessionLines,
    publish({ path, cwd, updatedAt }) {
      claimFolder(path, cwd);
      utimesSync(path, new Date(updatedAt), new Date(updatedAt));
    },
    rename(session, summary, env) {
      if (!session.path.endsWith(".jsonl") || holderOf(session, env)) return false;
      // The line break ends a line that a crash left unfinished. Gemini skips blank ones.
      appendFileSync(session.path, `\n${metadataLine({ summary })}`);
      return true;
    },
    contextTokens: () => CONTEXT_TOKENS,
  },
};
