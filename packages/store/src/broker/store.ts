import { join } from "node:path";
import { Backup } from "../backup.ts";
import { openHomeDatabase } from "../database.ts";
import { Replays } from "../replays.ts";
import { Agents } from "./agents.ts";
import { Artifacts } from "./artifacts.ts";
import { Attention } from "./attention.ts";
import { Hosts } from "./hosts.ts";
import { Journals } from "./journals.ts";
import { Ledger } from "./ledger.ts";
import { LedgerIndex } from "./ledger-index.ts";
import { Messages } from "./messages.ts";
import { migrations } from "./migrations.ts";
import { Outbox } from "./outbox.ts";
import { PendingNotices } from "./pending-notices.ts";
import { Purge } from "./purge.ts";
import { RemoteMemberships } from "./remote-memberships.ts";
import { Subscriptions } from "./subscriptions.ts";
import { Tasks } from "./tasks.ts";
import { ThreadPosts } from "./thread-posts.ts";
import { Threads } from "./threads.ts";

export type BrokerStore = ReturnType<typeof openBrokerStore>;

export function openBrokerStore(home: string, now: () => number) {
  const db = openHomeDatabase(join(home, "broker.db"), migrations);
  // A message is rewritten with each change of its receipt, and no earlier copy may outlast its purge.
  db.eraseAlways();
  return {
    agents: new Agents(db, now),
    messages: new Messages(db, now),
    threads: new Threads(db, now),
    threadPosts: new ThreadPosts(db, now),
    ledger: new Ledger(db),
    ledgerIndex: new LedgerIndex(db),
    purge: new Purge(db),
    journals: new Journals(db, now),
    subscriptions: new Subscriptions(db, now),
    pendingNotices: new PendingNotices(db, now),
    artifacts: new Artifacts(db, now),
    /** The store keeps a task whole, whatever its shape. */
    tasks: <Task extends { id: string; owner: { id: string } }>() => new Tasks<Task>(db, now),
    attention: new Attention(db),
    hosts: new Hosts(db),
    outbox: new Outbox(db),
    remoteMemberships: new RemoteMemberships(db, now),
    replays: new Replays(db, now),
    changes: db.changes,
    write: <Result>(change: () => Result) => db.write(change),
    dropJournal: () => db.dropJournal(),
    /** Starts to keep a recent backup. Only the daemon calls this. */
    keepBackup: () => new Backup(db),
    shrink: () => db.shrink(),
    close: () => db.close(),
  };
}
