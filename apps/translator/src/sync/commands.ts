import { type Command, jsonCommand, wholeNumber } from "@opal/cli";
import { DEFAULT_PAIR, titleOf } from "@opal/vendors";
import { EVERY_PROJECT } from "../scope.ts";

function withScope(command: Command): Command {
  const [first, second] = DEFAULT_PAIR;
  return command
    .option(...EVERY_PROJECT)
    .option(
      "--direction <direction>",
      `both (${titleOf(first)} and ${titleOf(second)}), existing (no first twins), or one such as ${first}-to-${second}`,
      "both",
    )
    .option("--days <days>", "only sessions that changed in these last days", wholeNumber, 7)
    .option("--max-bytes <bytes>", "skip larger sessions (default: 100 MiB)", wholeNumber)
    .option("--include-active", "also take turns from sessions that are open in their agents");
}

export function addSyncCommands(session: Command): void {
  withScope(jsonCommand(session, "sync", "Give this project's recent sessions twins, and bring them up to date"))
    .option("--dry-run", "say what would be done")
    .option("--force", "read every session, and repair twins by appending or by a new twin")
    .action(async (flags) => (await import("./sync.ts")).sync(flags));

  withScope(
    jsonCommand(session, "watch", "Sync whenever a session changes; with --json, one line for each change"),
  ).action(async (flags) => (await import("./watch.ts")).watch(flags));

  const tidyCommands = {
    clean: "Remove twins that have no turn of their own",
    dedupe: "Remove only the twins that another twin has replaced",
  };
  for (const [name, description] of Object.entries(tidyCommands)) {
    jsonCommand(session, name, description)
      .option(...EVERY_PROJECT)
      .option("--agent <agent>", "only this agent's sessions")
      .option("--dry-run", "say what would be removed")
      .action(async (flags) => (await import("./tidy.ts")).tidy(name, flags));
  }
}
