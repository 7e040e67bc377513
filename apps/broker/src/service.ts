import { EventEmitter } from "node:events";
import { socketPath } from "@opal/client";
import { followConfig } from "@opal/core";
import type { Service } from "@opal/daemon";
import { openBrokerStore } from "@opal/store";
import { artifactList, artifactPublish, artifactRead } from "./artifacts/publishing.ts";
import type { Broker } from "./context.ts";
import { hello } from "./directory/attestation.ts";
import { attach, detach, report } from "./directory/hosting.ts";
import { who } from "./directory/listing.ts";
import { Presence } from "./directory/presence.ts";
import { profile } from "./directory/profile.ts";
import { BridgeRevival } from "./directory/revival.ts";
import { handoffPreview, handoffSend } from "./handoff/sending.ts";
import { handoffAccept } from "./handoff/sessions.ts";
import { indexSoon } from "./ledger/indexing.ts";
import { ledgerRead } from "./ledger/reading.ts";
import { reclaim } from "./ledger/reclaiming.ts";
import { watchRetention } from "./ledger/retention.ts";
import { ledgerSearch } from "./ledger/searching.ts";
import { startLinks } from "./links/service.ts";
import { Answers } from "./mail/answers.ts";
import { Breaker } from "./mail/breaker.ts";
import { watchDeadlines } from "./mail/deadlines.ts";
import { messageList } from "./mail/listing.ts";
import { cancel, receipt } from "./mail/receipts.ts";
import { claim, inbox, settle } from "./mail/receiving.ts";
import { send, undoStop } from "./mail/sending.ts";
import { awaitChange } from "./observation/changes.ts";
import { journal } from "./observation/journal.ts";
import { observeActivity, record } from "./observation/recording.ts";
import { subscribe, subscriptionList, unsubscribe } from "./observation/subscribing.ts";
import { listen } from "./socket/server.ts";
import { t3Support } from "./t3/support.ts";
import { consent, taskAck, taskCancel, taskList, taskRespond, taskStatus } from "./tasks/control.ts";
import { delegate, taskContinue } from "./tasks/delegation.ts";
import { leaseTasks, reportTask } from "./tasks/lease.ts";
import { watchTaskDeadlines } from "./tasks/states.ts";
import { forgetSurroundings, shareEnvironment } from "./tasks/surroundings.ts";
import { deliverToTerminals } from "./terminal/delivery.ts";
import { followSession } from "./terminal/following.ts";
import { terminal } from "./terminal/turns.ts";
import { threadAdd, threadClose, threadCreate, threadList, threadShow } from "./threads/membership.ts";
import { threadPost } from "./threads/posting.ts";
import { threadAck, threadHistory, threadRead } from "./threads/reading.ts";
import { Alarms } from "./timing/alarms.ts";

/** These show or reach the bridge's agents and tasks, so after a reboot they wait until those are back. */
const needingBridge = [
  ...[who, send, receipt, inbox, handoffSend, threadCreate, threadAdd, threadShow, threadPost, subscribe],
  ...[delegate, taskList, taskStatus, taskContinue, taskRespond, taskCancel, handoffAccept],
];

const otherOperations = [
  ...[taskAck, leaseTasks, reportTask, consent, followSession, shareEnvironment],
  ...[hello, profile, attach, report, detach, terminal],
  ...[cancel, claim, settle, undoStop, messageList],
  ...[ledgerSearch, ledgerRead, reclaim, awaitChange],
  ...[threadList, threadRead, threadAck, threadHistory, threadClose, handoffPreview],
  ...[journal, subscriptionList, unsubscribe, record, artifactPublish, artifactRead, artifactList],
];

export async function startBroker(home: string): Promise<Service> {
  const now = Date.now;
  const config = followConfig(home);
  const store = openBrokerStore(home, now);
  const broker: Broker = {
    ...{ home, store, now, config },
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
  const operations = [...needingBridge.map((each) => revival.before(each)), ...otherOperations];
  const links = await startLinks(broker, operations);
  const t3 = t3Support(broker);
  const stopListening = await listen(socket, broker, [...links.operations, ...t3.operations]);
  t3.resume();
  const stopDelivering = deliverToTerminals(broker);
  watchDeadlines(broker);
  watchTaskDeadlines(broker);
  broker.signals.on("tasks", () => watchTaskDeadlines(broker));
  forgetSurroundings(broker);
  broker.signals.on("tasks", () => forgetSurroundings(broker));
  observeActivity(broker);
  broker.signals.on("mail", () => indexSoon(broker));
  const backup = store.keepBackup();
  watchRetention(broker, backup);
  void revival.begin();
  await links.ready;
  return {
    socket,
    async stop() {
      await t3.stop();
      stopListening();
      links.stop();
      stopDelivering();
      broker.alarms.stop();
      await backup.close();
      store.close();
    },
  };
}
