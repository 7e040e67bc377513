// The entry `@opal/broker/everyday`. Agents run these commands most often, so they load without all the others.
import type { Commands } from "@opal/cli";
import { directoryCommands } from "./directory/commands.ts";
import { mailCommands } from "./mail/commands.ts";

export const everydayCommands: Commands = (program) => {
  directoryCommands(program);
  mailCommands(program);
};
