import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Call, Json, Snapshot } from "./app.ts";

// Detects changes in state that lives outside the kit, by polling it and comparing hashes.

const POLL_MS = 1000;

export function snapshotIfChanged(read: Json & { state: Json }, knownEtag: string | undefined): Snapshot | undefined {
  const etag = createHash("sha256").update(JSON.stringify(read.state)).digest("base64url").slice(0, 22);
  return etag === knownEtag ? undefined : { ...read, etag };
}

export const untilNextPoll = ({ signal }: Call) => sleep(POLL_MS, undefined, { signal });
