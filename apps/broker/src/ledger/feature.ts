import type { Feature } from "../context.ts";
import { indexSoon } from "./indexing.ts";
import { ledgerRead } from "./reading.ts";
import { reclaim, watchRetention } from "./retention.ts";
import { ledgerSearch } from "./searching.ts";

export const ledger: Feature = {
  handlers: [ledgerSearch, ledgerRead, reclaim],
  start(broker) {
    broker.signals.on("mail", () => indexSoon(broker));
    broker.signals.on("threadPost", () => indexSoon(broker));
    const backup = broker.store.keepBackup();
    watchRetention(broker, backup);
    return () => backup.close();
  },
};
