import { setTimeout as sleep } from "node:timers/promises";
import { type DaemonName, runningDaemon } from "@opal/client";
import { type Editions, type Overview, readOverview } from "./overview.ts";
import { type Call, type Viewer, withBroker } from "./viewer.ts";

const WAIT_MS = 60_000;
/** A burst of changes, such as a streamed answer, is shown in steps of this length. */
const GATHER_MS = 60;
const START_POLL_MS = 400;

/** The system tells nobody of another process's start. */
async function untilRunning(name: DaemonName, signal: AbortSignal): Promise<void> {
  do await sleep(START_POLL_MS, undefined, { signal });
  while (!runningDaemon(name, process.env));
}

function untilPast({ broker, bridge }: Editions, viewer: Viewer, call: Call): Promise<unknown> {
  const waits: Promise<unknown>[] = [
    broker
      ? withBroker(viewer, call, (client) => client.call("awaitChange", { edition: broker, waitMs: WAIT_MS }))
      : untilRunning("broker", call.signal),
  ];
  if (bridge)
    waits.push(
      Promise.resolve(viewer.bridge?.()?.call("awaitChange", { edition: bridge, waitMs: WAIT_MS }, call.signal)),
    );
  else if (viewer.bridge) waits.push(untilRunning("bridge", call.signal));
  return Promise.race(waits);
}

/** The console's state, and the wait for its next change. */
export function followDaemons(viewer: Viewer) {
  // Those of an earlier read: a wait from them may end early, but never late.
  let seen: Editions | undefined;
  return {
    async readState(call: Call): Promise<Overview> {
      const { overview, editions } = await readOverview(viewer, call);
      seen = editions;
      return overview;
    },
    async untilChanged(call: Call): Promise<void> {
      // A daemon that has gone is a change too.
      if (seen) await untilPast(seen, viewer, call).catch(() => {});
      await sleep(GATHER_MS);
    },
  };
}
