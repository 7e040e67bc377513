import { setFlagsFromString } from "node:v8";
import type { AgentSettings } from "@opal/client";
import { followConfig, OpalError, systemCode } from "@opal/core";
import type { Service } from "@opal/daemon";
import { openBridgeStore } from "@opal/store";
import { agentOperations } from "./agents/operations.ts";
import { Roster } from "./agents/roster.ts";
import { readEvents } from "./events/reading.ts";
import { withoutRepository } from "./homes/environment.ts";
import { createServer } from "./http/server.ts";
import { addSequences } from "./sequences/route.ts";
import { workOnTasks } from "./tasks/worker.ts";

export async function startBridge(home: string): Promise<Service> {
  // Events are short-lived garbage, for which V8 would keep ever more memory.
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=50");
  const config = followConfig(home);
  const limits = () => config().bridge;
  const { port } = limits();
  const store = openBridgeStore<AgentSettings>(home, Date.now, () => limits().retained_events);
  const bridge = { home, env: withoutRepository(process.env), store, now: Date.now, limits };
  const roster = new Roster(bridge);
  let restored = () => {};
  const restoring = new Promise<void>((resolve) => (restored = resolve));
  const server = createServer({ ...bridge, roster }, [...agentOperations, readEvents], restoring);
  addSequences(server, { ...bridge, roster });
  // The port comes first: a bridge that cannot have it must not have started any agent.
  const url = await server.listen({ host: "127.0.0.1", port }).catch((cause) => {
    if (systemCode(cause) !== "EADDRINUSE") throw cause;
    throw new OpalError("invalid_config", `Another program has the port ${port}.`, {
      hint: "Change port under [bridge] in config.toml.",
    });
  });
  await roster.restore();
  restored();
  const stopWorking = workOnTasks(bridge, roster);
  const backup = store.keepBackup();
  return {
    url,
    async stop() {
      await stopWorking();
      await roster.halt();
      await store.events.flushed();
      await server.close();
      await backup.close();
      store.close();
    },
  };
}
