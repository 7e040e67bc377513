import type { Commands } from "@opal/cli";
import { tokenFile } from "@opal/client";
import { opalHome } from "@opal/core";
import { addDaemonCommands } from "@opal/daemon";
import { agentCommands } from "./agent-commands.ts";

export const bridgeCommands: Commands = (program) => {
  agentCommands(program);
  addDaemonCommands(program, {
    name: "bridge",
    description: "Control the daemon that keeps agents resident and drives them over HTTP",
    load: async () => (await import("../service.ts")).startBridge,
    details: () => ({ tokenFile: tokenFile(opalHome(process.env)) }),
  });
};
