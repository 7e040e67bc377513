import { existsSync } from "node:fs";
import { brokerOperations } from "@opal/client";
import { type Broker, implement } from "../context.ts";
import { announce, postNotice } from "../mail/posting.ts";
import { serially } from "../timing/pacing.ts";
import type { Adapter } from "./adapter.ts";
import type { BrokerServices } from "./installation.ts";
import { installationFile } from "./paths.ts";
import { NOT_INSTALLED } from "./status.ts";

/** The broker's handlers for T3 support. The rest of this folder is loaded only once T3 support is installed. */
export function t3Support(broker: Broker) {
  const { home, store, config, now } = broker;
  const services: BrokerServices = {
    home,
    config,
    now,
    tell: async (agentId, text) => announce(broker, await store.write(() => postNotice(store, agentId, text))),
  };
  const enqueue = serially();
  let adapter: Adapter | undefined;

  async function resumed(): Promise<Adapter | undefined> {
    if (!adapter && existsSync(installationFile(home)))
      adapter = (await import("./adapter.ts")).Adapter.resume(services);
    return adapter;
  }

  const install = implement(brokerOperations.t3Install, ({ peer }, place) => {
    peer.requireHuman("install or remove T3 support");
    return enqueue(async () => {
      const known = await resumed();
      if (known) await known.reinstall(place);
      adapter = known ?? (await (await import("./adapter.ts")).Adapter.install(services, place));
      return adapter.status();
    });
  });

  const status = implement(brokerOperations.t3Status, async () => (await enqueue(resumed))?.status() ?? NOT_INSTALLED);

  const remove = implement(brokerOperations.t3Remove, ({ peer }) => {
    peer.requireHuman("install or remove T3 support");
    return enqueue(async () => {
      const known = await resumed();
      adapter = undefined;
      return { removed: Boolean(known), warning: await known?.remove() };
    });
  });

  return {
    handlers: [install, status, remove],
    /** Reconnects to T3. Call it once the broker's socket is open. */
    resume: () => void enqueue(resumed).catch(console.error),
    stop: () => enqueue(async () => adapter?.stop()),
  };
}
