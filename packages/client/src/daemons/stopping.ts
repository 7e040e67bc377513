import { existsSync, rmSync } from "node:fs";
import { type Env, opalHome } from "@opal/core";
import { callBroker } from "../broker/client.ts";
import { endDaemon, runningDaemon } from "./lifecycle.ts";
import { bridgeWantedFile, type DaemonName } from "./places.ts";

/** Keeps the broker from bringing the bridge back, and waits for a bridge that it is bringing back at this moment. */
async function forestallRevival(env: Env): Promise<void> {
  const wanted = bridgeWantedFile(opalHome(env));
  if (!existsSync(wanted)) return;
  rmSync(wanted, { force: true });
  if (runningDaemon("bridge", env)) return;
  // The broker holds this call back until a revival has ended. What it then answers does not matter.
  await callBroker("who", {}, { env, evidence: null, start: false }).catch(() => {});
  rmSync(wanted, { force: true });
}

/** Stops the daemon on purpose. Resolves once it has ended, with whether it was running. */
export async function stopDaemon(name: DaemonName, env: Env): Promise<boolean> {
  if (name === "bridge") await forestallRevival(env);
  const record = runningDaemon(name, env);
  if (record) await endDaemon(record);
  return Boolean(record);
}
