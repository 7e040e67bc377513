import { type Commands, jsonCommand } from "@opal/cli";

export const statusCommand: Commands = (program) => {
  jsonCommand(program, "status", "Show what waits for you, what is running, and what is ready to merge").action(
    async (flags) => (await import("./status.ts")).showStatus(flags),
  );
};
