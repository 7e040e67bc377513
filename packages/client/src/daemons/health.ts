import type { Env } from "@opal/core";
import { openConnection } from "../broker/connection.ts";
import type { DaemonRecord } from "./lifecycle.ts";
import { probeBridge } from "./silence.ts";

const PATIENCE_MS = 10_000;

/** Whether a running daemon answers a request. It starts and replaces nothing. */
export async function isAnswering({ url }: DaemonRecord, env: Env): Promise<boolean> {
  try {
    if (url) await probeBridge(url, AbortSignal.timeout(PATIENCE_MS));
    else (await openConnection(env, { start: false })).close();
    return true;
  } catch (error) {
    // A broker that speaks another protocol has answered too.
    return (error as { code?: string }).code === "version_mismatch";
  }
}
