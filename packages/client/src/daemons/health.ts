import type { Env } from "@opal/core";
import { openConnection } from "../broker/connection.ts";
import type { DaemonRecord } from "./lifecycle.ts";
import { probeBridge } from "./silence.ts";

const ANSWER_TIMEOUT_MS = 10_000;

/** Whether a running daemon answers a request. The check never starts or replaces a daemon. */
export async function isAnswering({ url }: DaemonRecord, env: Env): Promise<boolean> {
  try {
    if (url) await probeBridge(url, AbortSignal.timeout(ANSWER_TIMEOUT_MS));
    else (await openConnection(env, { start: false })).close();
    return true;
  } catch (error) {
    // A broker that speaks another protocol has answered too.
    return (error as { code?: string }).code === "version_mismatch";
  }
}
