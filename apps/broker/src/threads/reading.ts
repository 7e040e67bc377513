import { brokerOperations } from "@opal/client";
import { OpalError, type OutputOf } from "@opal/core";
import type { AgentRecord, BrokerStore, PostRecord, ThreadRecord } from "@opal/store";
import { implement } from "../context.ts";
import { describeThread, findThread, memberOf } from "./access.ts";
import { withdrawStaleAlert } from "./alerts.ts";

const MAX_PAGE_BYTES = 60 * 1024;

type Page = OutputOf<typeof brokerOperations.threadHistory>;

/** Whether `read` shows a post's text. Background and superseded instructions appear only in the history. */
const isCurrent = ({ kind, supersededBy }: PostRecord) => kind !== "history" && supersededBy === null;

function pageOf(
  store: BrokerStore,
  { id }: ThreadRecord,
  { after, limit }: { after: number; limit: number },
  showsBody: (post: PostRecord) => boolean,
): Page {
  const members = store.threads.members(id).map(({ id, name }) => ({ id, name }));
  const posts: Page["posts"] = [];
  let bytes = 0;
  for (const record of store.threadPosts.after(id, after)) {
    const { seq, kind, authorId, authorName, notified, supersedes, supersededBy, reason, postedAt } = record;
    const post = {
      seq,
      from: { id: authorId, name: authorName },
      kind,
      body: showsBody(record) ? record.body : undefined,
      notified: members.filter((member) => notified.includes(member.id)),
      supersedes: supersedes ?? undefined,
      supersededBy: supersededBy ?? undefined,
      reason: reason ?? undefined,
      postedAt: new Date(postedAt).toISOString(),
    };
    bytes += Buffer.byteLength(JSON.stringify(post));
    if (posts.length === limit || (posts.length && bytes > MAX_PAGE_BYTES)) break;
    posts.push(post);
  }
  const through = posts.at(-1)?.seq ?? after;
  return { thread: id, posts, through, remaining: store.threadPosts.countAfter(id, through) };
}

/** Inside a write: moves the caller's bookmark. Reading never moves it, so a page that was lost is shown again. */
export function acknowledge(store: BrokerStore, caller: AgentRecord, thread: ThreadRecord, seq: number): void {
  const member = memberOf(store, thread, caller.id);
  if (!member)
    throw new OpalError("forbidden", "You are not a member of this thread, and so have no bookmark in it.", {
      hint: "`opal thread history` reads it without one.",
    });
  if (seq > member.shownSeq) {
    throw new OpalError("conflict", `You have not been given post ${seq} to read.`, {
      hint: "Read the thread, and acknowledge the `through` of that page.",
    });
  }
  store.threads.moveBookmark(thread.id, caller.id, seq);
  withdrawStaleAlert(store, thread, caller.id, seq);
}

export const threadRead = implement(brokerOperations.threadRead, async ({ store, peer: { caller } }, input) => {
  const thread = findThread(store, caller, input.thread);
  const member = memberOf(store, thread, caller.id);
  const page = pageOf(store, thread, { after: member?.bookmark ?? 0, limit: input.limit }, isCurrent);
  if (member && page.through > member.shownSeq)
    await store.write(() => store.threads.noteShown(thread.id, caller.id, page.through));
  return { ...page, bookmark: member?.bookmark };
});

export const threadAck = implement(brokerOperations.threadAck, ({ store, peer: { caller } }, input) =>
  store.write(() => {
    const thread = findThread(store, caller, input.thread);
    acknowledge(store, caller, thread, input.ack);
    return describeThread(store, caller, thread.id);
  }),
);

export const threadHistory = implement(brokerOperations.threadHistory, ({ store, peer }, input) =>
  pageOf(store, findThread(store, peer.caller, input.thread), input, () => true),
);
