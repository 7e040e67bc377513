import type { Broker } from "../context.ts";

const DELAY_MS = 1000;
/** The pause between batches, which keeps a backlog from slowing the sends that caused it. */
const PAUSE_MS = 20;

/** Indexes everything that is stored. It uses small writes, so that other calls can run in between. */
export async function catchUp({ store }: Broker): Promise<void> {
  while (await store.write(() => store.ledgerIndex.catchUp()));
}

/** Schedules indexing after something was stored. No send waits for the index, and a search catches up by itself. */
export function indexSoon(broker: Broker, delay = DELAY_MS): void {
  const { store, alarms, now } = broker;
  alarms.set("index", now() + delay, async () => {
    if (await store.write(() => store.ledgerIndex.catchUp())) indexSoon(broker, PAUSE_MS);
  });
}
