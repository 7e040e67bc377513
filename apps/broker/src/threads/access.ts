import { type Identity, OpalError } from "@opal/core";
import type { AgentRecord, BrokerStore, ThreadRecord } from "@opal/store";
import { requireReason, scopeOf } from "../directory/listing.ts";

/** Picks the best matches for `ref`. A whole id counts first, then an open thread's title, then a closed one's. */
export function bestFits<Thread extends { id: string; title: string }>(
  fitting: Thread[],
  ref: string,
  isOpen: (thread: Thread) => boolean,
): Thread[] {
  const titled = fitting.filter(({ title }) => title === ref);
  return (
    [fitting.filter(({ id }) => id === ref), titled.filter(isOpen), titled].find(({ length }) => length) ?? fitting
  );
}

const hint = "`opal thread list --closed` lists them, with their ids.";

export const ambiguousThread = (ref: string) =>
  new OpalError("ambiguous", `Several threads match ${JSON.stringify(ref)}.`, { hint });

/** Finds a thread of the caller's. A thread that the caller is not a member of counts as not found. */
export function findThread(store: BrokerStore, caller: AgentRecord, ref: string): ThreadRecord {
  const wanted = ref.normalize("NFC");
  const [thread, other] = bestFits(
    store.threads.matching(scopeOf(caller), wanted),
    wanted,
    ({ closedAt }) => closedAt === null,
  );
  if (!thread) throw new OpalError("not_found", `You have no thread ${JSON.stringify(ref)}.`, { hint });
  if (other) throw ambiguousThread(ref);
  return thread;
}

export const memberOf = (store: BrokerStore, thread: ThreadRecord, agentId: string) =>
  store.threads.members(thread.id).find(({ id }) => id === agentId);

/** Returns the records of the agents that have not been closed. */
export const withoutClosed = (store: BrokerStore, agents: Identity[]) =>
  agents.flatMap(({ id }) => store.agents.byId(id) ?? []);

/** Throws if the thread is closed, or if it reaches another project and no reason is given. */
export function requireWritable(
  store: BrokerStore,
  caller: AgentRecord,
  thread: ThreadRecord,
  reason: string | undefined,
): void {
  if (thread.closedAt !== null)
    throw new OpalError("conflict", "The thread is closed.", {
      hint: "It can still be read. Create another thread to post more.",
    });
  for (const member of withoutClosed(store, store.threads.members(thread.id))) requireReason(caller, member, reason);
}

export function summaryOf(store: BrokerStore, caller: AgentRecord, thread: ThreadRecord) {
  const { id, title, creatorId, creatorName, lastSeq, reason, activeAt, closedAt } = thread;
  const members = store.threads.members(id).map(({ id, name, bookmark }) => ({ id, name, bookmark }));
  const own = members.find((member) => member.id === caller.id);
  return {
    id,
    title,
    creator: { id: creatorId, name: creatorName },
    members,
    lastSeq,
    unread: own && store.threadPosts.countAfter(id, own.bookmark, caller.id),
    reason: reason ?? undefined,
    activeAt: new Date(activeAt).toISOString(),
    closedAt: closedAt === null ? undefined : new Date(closedAt).toISOString(),
  };
}

/** Reads the thread again and summarises it. */
export const describeThread = (store: BrokerStore, caller: AgentRecord, ref: string) =>
  summaryOf(store, caller, findThread(store, caller, ref));
