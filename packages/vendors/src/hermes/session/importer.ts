import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { clip, type Env, jsonLine, OpalError, printable, systemCode } from "@opal/core";
import type { Heading, SessionImporter } from "@opal/session/for-vendors";
import { asObject, type Entry, Report, retold, textOf, writeNewFile } from "@opal/session/for-vendors";
import { claudeFormat } from "../../claude/session/format.ts";
import { lineageOf, pathOf } from "./lineage.ts";
import { storePath } from "./store.ts";

const TIMEOUT_MS = 5 * 60_000;

/** Encloses what is not the user's words, though it can only be imported in the user's role. */
export const RETOLD = /<earlier-context>\n(.*?)\n<\/earlier-context>/s;

const enclosed = (text: string) =>
  `<earlier-context>\n${text.replaceAll("</earlier-context>", "<\\/earlier-context>")}\n</earlier-context>`;

function turnOf(entry: Entry, report: Report): { role: string; content: string } {
  const parts = entry.type === "result" ? entry.outcome.parts : "parts" in entry ? entry.parts : [];
  report.lose("image", parts.filter(({ type }) => type === "image").length);
  if (entry.type === "call") report.lose("tool_as_text");
  if (entry.type === "assistant") return { role: "assistant", content: entry.text };
  return { role: "user", content: entry.type === "user" ? textOf(parts) || "[An image]" : enclosed(retold(entry)) };
}

/**
 * Hermes imports only the text of prompts and answers, and reads on across a compaction. So it is given
 * the history since the last one, with calls, results and context told as text.
 */
function* textRows(file: string, { cwd }: Heading, report: Report, env: Env): Generator<string> {
  const session = claudeFormat.read(file, new Report(), env);
  let start = 0;
  for (const { type, origin } of session.entries(new Report())) if (type === "compaction") start = origin.position;
  for (const entry of session.entries(new Report())) {
    if (entry.origin.position < start) {
      if (entry.type === "user") report.lose("summarized_turn");
      continue;
    }
    const message = turnOf(entry, report);
    yield jsonLine({ type: message.role, message, cwd, sessionId: session.id, timestamp: entry.origin.at });
  }
}

async function runImport(file: string, env: Env): Promise<string> {
  try {
    const running = promisify(execFile)("hermes", ["sessions", "import", "--from", "claude", file], {
      env,
      timeout: TIMEOUT_MS,
    });
    running.child.stdin?.end();
    const { stdout, stderr } = await running;
    return stdout + stderr;
  } catch (error) {
    if (systemCode(error) === "ENOENT") {
      throw new OpalError("provider_missing", "Hermes is not installed, or `hermes` is not on the PATH.", {
        hint: "Only its own import command may add to its store.",
      });
    }
    const { stdout = "", stderr = "", killed } = asObject(error);
    return `${stdout}${stderr}`.trim() || (killed ? "It did not end in five minutes." : OpalError.from(error).message);
  }
}

export const hermesImporter: SessionImporter = {
  via: "claude",
  async run(file, heading, report, env) {
    const plain = file.replace(/\.jsonl$/, "-text.jsonl");
    await writeNewFile(plain, textRows(file, heading, report, env), () => {});
    const output = await runImport(plain, env);
    // Hermes may exit with 0 after a failure, so only its output shows whether the import worked.
    const id = /Imported .* session as ([\w-]+)/.exec(output)?.[1];
    if (!id) {
      throw new OpalError(
        "agent_failed",
        `Hermes did not import the session: ${printable(clip(output.trim().split("\n").at(-1) ?? "", 500))}`,
        {
          hint: "It must be a version that has `hermes sessions import`.",
        },
      );
    }
    const lineage = lineageOf(storePath(env), id);
    if (lineage) return { id, path: pathOf(lineage) };
    throw new OpalError("agent_failed", `Hermes imported the session as ${id}, but not into ${storePath(env)}.`, {
      hint: "Set HERMES_HOME to the folder of the profile that it uses.",
    });
  },
};
