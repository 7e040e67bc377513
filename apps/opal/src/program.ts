import { type Commands, runProgram } from "@opal/cli";
import { widgetCommands } from "@opal/widget";
import { statusCommand } from "./status/command.ts";

const brokerCommands: Commands = async (program) => (await import("@opal/broker")).brokerCommands(program);
const everydayCommands: Commands = async (program) => (await import("@opal/broker/everyday")).everydayCommands(program);
const otherCommands: Commands = async (program) => (await import("./commands.ts")).otherCommands(program);
const sessionCommands: Commands = async (program) => (await import("@opal/translator")).translatorCommands(program);

// Load only the apps that the command needs. An MCP host waits for `opal widget serve` at every start, and an agent
// waits for the session's hook at every turn.
const appsByCommand = new Map([
  ["widget", [widgetCommands]],
  ["who", [everydayCommands]],
  ["send", [everydayCommands]],
  ["inbox", [everydayCommands]],
  ["status", [statusCommand]],
  ["session", [sessionCommands]],
]);

export function runOpal(): Promise<void> {
  const apps = appsByCommand.get(process.argv[2] ?? "") ?? [brokerCommands, widgetCommands, otherCommands];
  return runProgram("opal", "Makes coding agents of different vendors one team.", ...apps);
}
