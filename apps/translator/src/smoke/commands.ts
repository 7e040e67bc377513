import { type Command, jsonCommand, wholeNumber } from "@opal/cli";
import { DEFAULT_PAIR, titleOf } from "@opal/vendors";

export function addSmokeCommand(session: Command): void {
  const [first, second] = DEFAULT_PAIR.map(titleOf);
  jsonCommand(session, "smoke <file-or-id>", "Check that a copy of a session resumes in another agent; costs one turn")
    .option("--to <agent>", `by default ${second} for a session of ${first}, and ${first} for the others`)
    .option("--prompt <text>", "what to ask", "Reply with the single word WORKS, and use no tools.")
    .option("--cwd <folder>", "the project's folder, if it has moved")
    .option("--timeout <seconds>", "how long to wait for the answer", wholeNumber, 120)
    .option("--keep", "do not remove the copy afterwards")
    .action(async (source, options) => (await import("./smoke.ts")).smoke(source, options));
}
