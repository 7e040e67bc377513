import { OpalError } from "@opal/core";
import type { Command, CommanderError } from "commander";

const pathOf = (command: Command): string => `${command.parent ? `${pathOf(command.parent)} ` : ""}${command.name()}`;

const commandsOf = (group: Command) =>
  group
    .createHelp()
    .visibleCommands(group)
    .filter((command) => command.name() !== "help");

/** Returns the command's usage line, with its mandatory options spelled out. */
function usageOf(command: Command): string {
  const required = command.options.filter(({ mandatory }) => mandatory).map(({ flags }) => flags);
  return [pathOf(command), ...required, command.usage()].join(" ");
}

function unknownCommand(group: Command, message: string): OpalError {
  const [word] = group.args;
  const nestedMatches = commandsOf(group)
    .flatMap(commandsOf)
    .filter((command) => command.name() === word);
  if (nestedMatches.length) {
    const paths = nestedMatches.map((command) => `\`${pathOf(command)}\``);
    // A subcommand of that exact name is a better suggestion than commander's, which goes by spelling alone.
    return new OpalError("invalid_usage", `unknown command '${word}'`, {
      hint: `Did you mean ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(paths)}?`,
    });
  }
  const names = commandsOf(group).map((command) => command.name());
  return new OpalError("invalid_usage", message, {
    hint: group.parent
      ? `\`${pathOf(group)}\` has ${names.join(", ")}.`
      : `\`${group.name()} --help\` lists the commands.`,
  });
}

function usageError(command: Command, error: CommanderError): OpalError {
  // Commander reports this code after it has printed the help for a group that was given no command.
  if (error.code === "commander.help") return new OpalError("invalid_usage", "A command is missing.");
  const message = error.message.replace(/^error: /, "");
  if (error.code === "commander.unknownCommand") return unknownCommand(command, message);
  return new OpalError("invalid_usage", message, {
    hint: `The usage is \`${usageOf(command)}\`; --help lists the options.`,
  });
}

/** Makes a command and its subcommands throw where commander would exit. A usage error shows the right usage. */
export function explainMistakes(command: Command): void {
  command.exitOverride((error) => {
    throw error.exitCode === 0 ? error : usageError(command, error);
  });
  for (const inner of command.commands) explainMistakes(inner);
}
