import { bridgeCommands } from "@opal/bridge";
import { addCompletion, type Commands, jsonCommand, wholeNumber } from "@opal/cli";
import { translatorCommands } from "@opal/translator";
import { DEFAULT_PAIR, inWords, titleOf, vendorNames } from "@opal/vendors";
import { groupHelp } from "./help.ts";
import { statusCommand } from "./status/command.ts";

const ownCommands: Commands = (program) => {
  const terminalAgents = vendorNames(({ terminal }) => terminal).map(titleOf);
  jsonCommand(program, "setup", `Let your own ${inWords(terminalAgents, "and")} join Opal whenever you start them`)
    .option("--yes", "make the changes without asking")
    .option("--dry-run", "show the changes, and make none")
    .option("--undo", "remove everything that setup added")
    .action(async (flags) => (await import("./setup/setup.ts")).setUp(flags));

  jsonCommand(program, "stop", "Halt all that Opal started, and keep agents from waking each other")
    .option("--undo", "let them wake each other again")
    .action(async (flags) => (await import("./stop.ts")).stop(flags));

  jsonCommand(program, "doctor", "Check Node, the agents, hooks, daemons, links and stored data, and say what to do")
    .option("--repair", "first restore or salvage each damaged database; the damaged file is kept")
    .action(async (flags) => (await import("./doctor/doctor.ts")).doctor(flags));

  jsonCommand(program, "gc", "Reclaim old snapshots, artifacts and managed homes, and worktrees that hold no work")
    .option(
      "--days <days>",
      "reclaim what has been unused for this long; by default, broker.retention_days",
      wholeNumber,
    )
    .option("--discard", "also delete the kept worktrees of ended tasks, with the work that they hold")
    .option("--dry-run", "list what would be removed, and remove nothing")
    .action(async (flags) => (await import("./upkeep/gc.ts")).gc(flags));

  jsonCommand(program, "uninstall", "Stop Opal, and take its hooks, tools, skills and links out; your own work stays")
    .option("--purge", "also delete its messages, tasks, managed homes and runtimes")
    .option("--dry-run", "list what would go and what would remain, and change nothing")
    .action(async (flags) => (await import("./upkeep/uninstall.ts")).uninstall(flags));

  addCompletion(program, async (placeholder) => (await import("./completion.ts")).valuesOf(placeholder));

  program
    .command("mcp")
    .description("Serve Opal's tools to an agent, as an MCP server on the standard streams")
    .action(async () => (await import("./mcp/greeting.ts")).serveMcp());

  program
    .command("demo")
    .description(`Watch ${inWords(DEFAULT_PAIR.map(titleOf), "and")} work together; needs no API key`)
    .option("--live", "use your own logins and real models, at their usual cost")
    .action(async ({ live }) => (await import("./demo/demo.ts")).runDemo(Boolean(live)));
};

export const otherCommands: Commands = (program) => {
  for (const add of [bridgeCommands, translatorCommands, statusCommand, ownCommands]) add(program);
  groupHelp(program);
};
