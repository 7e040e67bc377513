import type { Commands } from "@opal/cli";
import { socketPath } from "@opal/client";
import { opalHome } from "@opal/core";
import { addDaemonCommands } from "@opal/daemon";
import { artifactCommands } from "./artifacts/commands.ts";
import { everydayCommands } from "./everyday-commands.ts";
import { handoffCommands } from "./handoff/commands.ts";
import { ledgerCommands } from "./ledger/commands.ts";
import { linkCommands } from "./links/commands.ts";
import { observationCommands } from "./observation/commands.ts";
import { t3Commands } from "./t3/commands.ts";
import { taskCommands } from "./tasks/commands.ts";
import { threadCommands } from "./threads/commands.ts";
import { addWorkCommands } from "./work/commands.ts";

export const brokerCommands: Commands = (program) => {
  everydayCommands(program);
  taskCommands(program);
  for (const group of program.commands) if (group.name() === "task") addWorkCommands(group);
  ledgerCommands(program);
  threadCommands(program);
  handoffCommands(program);
  t3Commands(program);
  observationCommands(program);
  artifactCommands(program);
  linkCommands(program);
  program
    .command("run <command...>")
    .description("Run an agent's own terminal UI, or any command, with an identity")
    .option("--name <name>", "its name; the same name later is the same agent")
    .passThroughOptions()
    .action(async (command: string[], { name }) => {
      const { runAsAgent } = await import("./terminal/run.ts");
      process.exitCode = await runAsAgent(command, name);
    });
  program
    .command("hook <provider>", { hidden: true })
    .option("--skip-edits", "do nothing after an edit, which another hook reports")
    .action(async (provider, flags) => (await import("./terminal/hook.ts")).handleHook(provider, flags));
  addDaemonCommands(program, {
    name: "broker",
    description: "Control the daemon through which agents find and message each other",
    load: async () => (await import("./service.ts")).startBroker,
    details: () => ({ socket: socketPath(opalHome(process.env)) }),
  });
};
