import { EventEmitter } from "node:events";
import { socketPath } from "@opal/client";
import { followConfig } from "@opal/core";
import type { Service } from "@opal/daemon";
import { openBrokerStore } from "@opal/store";
import { artifacts } from "./artifacts/feature.ts";
import type { Broker } from "./context.ts";
import { directory } from "./directory/feature.ts";
import { handoffs } from "./handoff/feature.ts";
import { BridgeRevival } from "./hosting/bridge-revival.ts";
import { hosting } from "./hosting/feature.ts";
import { ledger } from "./ledger/feature.ts";
import { startLinks } from "./links/service.ts";
import { mail } from "./mail/feature.ts";
import { observation } from "./observation/feature.ts";
import { listen } from "./socket/server.ts";
import { Answers } from "./state/answers.ts";
import { Breaker } from "./state/breaker.ts";
import { Presence } from "./state/presence.ts";
import { status } from "./status/feature.ts";
import { t3Support } from "./t3/support.ts";
import { tasks } from "./tasks/feature.ts";
import { terminals } from "./terminal/feature.ts";
import { threads } from "./threads/feature.ts";
import { Alarms } from "./timing/alarms.ts";

/** The features start in this order. Links and T3 support have state of their own, so `startBroker` creates them. */
const FEATURES = [
  directory,
  hosting,
  terminals,
  mail,
  threads,
  tasks,
  handoffs,
  observation,
  artifacts,
  ledger,
  status,
];

export async function startBroker(home: string): Promise<Service> {
  const now = Date.now;
  const config = followConfig(home);
  const store = openBrokerStore(home, now);
  const broker: Broker = {
    home,
    store,
    now,
    config,
    presence: new Presence(store.agents, () => {
      broker.signals.emit("directory");
      store.changes.advance();
    }),
    answers: new Answers(),
    breaker: new Breaker(now),
    alarms: new Alarms(now),
    signals: new EventEmitter().setMaxListeners(0) as Broker["signals"],
  };
  broker.signals.on("mail", (agentId) => broker.presence.tellHost(agentId));
  const socket = socketPath(home);
  const revival = new BridgeRevival(broker);
  const localHandlers = FEATURES.flatMap(({ handlers = [], handlersNeedingBridge = [] }) => [
    ...handlers,
    ...handlersNeedingBridge.map((handler) => revival.before(handler)),
  ]);
  const links = await startLinks(broker, localHandlers);
  const t3 = t3Support(broker);
  const stopListening = await listen(socket, broker, [...links.handlers, ...t3.handlers]);
  t3.resume();
  const featureStops = FEATURES.map((feature) => feature.start?.(broker));
  void revival.begin();
  await links.ready;
  return {
    socket,
    async stop() {
      await t3.stop();
      stopListening();
      links.stop();
      broker.alarms.stop();
      await Promise.all(featureStops.map((stop) => stop?.()));
      store.close();
    },
  };
}
