import { existsSync } from "node:fs";
import { type brokerOperations, callBroker } from "@opal/client";
import { type Env, type OutputOf, opalHome } from "@opal/core";
import { installationFile } from "./paths.ts";

export type T3Status = OutputOf<typeof brokerOperations.t3Status>;

export const NOT_INSTALLED: T3Status = { installed: false, conversations: 0, pending: 0, others: [] };

/** Returns the status of T3 support. It starts the broker only if T3 support is installed. */
export async function t3Status(env: Env): Promise<T3Status> {
  if (!existsSync(installationFile(opalHome(env)))) return NOT_INSTALLED;
  return callBroker("t3Status", {}, { env, evidence: null });
}
