import { existsSync, rmSync } from "node:fs";
import { type Env, opalHome } from "@opal/core";
import { callBroker } from "../broker/client.ts";
import { endDaemon, runningDaemon } from "./lifecycle.ts";
import { bridgeWantedFile, type DaemonName } from "./places.ts";

/** Keeps the broker from restarting the bridge, and waits for any restart that is already under way. */
async function preventBridgeRestart(env: Env): Promise<void> {
  const wanted = bridgeWantedFile(opalHome(env));
  if (!existsSync(wanted)) return;
  rmSync(wanted, { force: true });
  if (runningDaemon("bridge", env)) return;
  // The broker delays this call until it has finished restarting the bridge. The answer itself does not matter.
  await callBroker("who", {}, { env, evidence: null, start: false }).catch(() => {});
  rmSync(wanted, { force: true });
}

/** Stops the daemon so that it stays stopped, and waits until it has ended. Returns whether it was running. */
export async function stopDaemon(name: DaemonName, env: Env): Promise<boolean> {
  if (name === "bridge") await preventBridgeRestart(env);
  const record = runningDaemon(name, env);
  if (record) await endDaemon(record);
  return Boolean(record);
}
