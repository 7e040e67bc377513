import { type Command, type Commands, collect, jsonCommand, Option, wholeNumber } from "@opal/cli";

const example = (description: string) => new Option("--example <name>", description).choices(["tasks", "rest"]);

const withAppArgument = (command: Command) =>
  command
    .argument("[app]", "the app's folder; by default the current one")
    .addOption(example("one of the examples, in place of a folder"));

const withBrowserOptions = (command: Command) =>
  command.option("--port <port>", "by default a free one", wholeNumber).option("--no-open", "only print the address");

export const widgetCommands: Commands = (program) => {
  withBrowserOptions(jsonCommand(program, "ui", "Open Opal's console in your browser")).action(async (flags) =>
    (await import("./console/ui.ts")).openUi(flags),
  );

  const widget = program.command("widget").description("Make an MCP App: actions for agents, a live widget for people");

  jsonCommand(widget, "init <folder>", "Create a new app from a working example")
    .addOption(example("the example to start from").default("tasks"))
    .action(async (folder, flags) => (await import("./scaffold.ts")).init(folder, flags));

  withAppArgument(widget.command("serve").description("Run an app as an MCP server on the standard streams"))
    .option("--project <folder>", "the project to use when a call names none")
    .action(async (folder, flags) => (await import("./serve.ts")).serve(folder, flags));

  withBrowserOptions(
    withAppArgument(jsonCommand(widget, "dev", "Show an app in your browser, and reload it as you edit")),
  )
    .option("--project <folder>", "the project whose state to show; by default the current folder")
    .action(async (folder, flags) => (await import("./hosting/dev.ts")).dev(folder, flags));

  withAppArgument(jsonCommand(widget, "check", "Start an app as a host would, and probe it; changes nothing"))
    .option("--project <folder>", "the project whose state to read; by default an empty one")
    .action(async (folder, flags) => (await import("./checking/check.ts")).check(folder, flags));

  withAppArgument(jsonCommand(widget, "pack", "Make a self-contained plugin that agents can install"))
    .option("--out <folder>", "the marketplace to put it in; by default dist in the app's folder")
    .option("--env <name>", "a variable that the agent should pass on to the plugin; repeat for more", collect)
    .action(async (folder, flags) => (await import("./packing/pack.ts")).pack(folder, flags));
};
