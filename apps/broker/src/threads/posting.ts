import { brokerOperations } from "@opal/client";
import { OpalError } from "@opal/core";
import type { AgentRecord, BrokerStore, PostRecord, ThreadRecord } from "@opal/store";
import { type Broker, implement } from "../context.ts";
import { resolveAgent } from "../directory/listing.ts";
import { announce } from "../mail/posting.ts";
import { deliveryNote } from "../mail/waking.ts";
import type { Peer } from "../state/peer.ts";
import { findThread, requireWritable, withoutClosed } from "./access.ts";
import { alert } from "./alerts.ts";
import { acknowledge } from "./reading.ts";

const MAX_INSTRUCTION_BYTES = 2048;
const MAX_POSTS = 10_000;
const MAX_THREAD_MIB = 16;
const MAX_TOTAL_MIB = 128;

type Kind = PostRecord["kind"];

const isInstruction = (kind: Kind) => kind === "action" || kind === "blocker" || kind === "decision";

function requireRoom(store: BrokerStore, thread: ThreadRecord, kind: Kind, bytes: number): void {
  if (isInstruction(kind) && bytes > MAX_INSTRUCTION_BYTES) {
    throw new OpalError(
      "too_large",
      `text: is over the limit of ${MAX_INSTRUCTION_BYTES / 1024} KiB for the kind ${kind}`,
      {
        hint: "Post the background as history, and keep the instruction short.",
      },
    );
  }
  if (thread.lastSeq >= MAX_POSTS || thread.bytes + bytes > MAX_THREAD_MIB * 2 ** 20) {
    throw new OpalError(
      "capacity_exceeded",
      `A thread holds ${MAX_POSTS} posts or ${MAX_THREAD_MIB} MiB, and this one is full.`,
      {
        hint: "Close it, and go on in a new one.",
      },
    );
  }
  if (store.threads.totalBytes() + bytes > MAX_TOTAL_MIB * 2 ** 20) {
    throw new OpalError("capacity_exceeded", `All threads together hold ${MAX_TOTAL_MIB} MiB, and they are full.`, {
      hint: "Room comes back as old threads are purged.",
    });
  }
}

function findSuperseded(store: BrokerStore, caller: AgentRecord, thread: ThreadRecord, seq: number, kind: Kind) {
  const old = store.threadPosts.at(thread.id, seq);
  if (!old)
    throw new OpalError("not_found", `The thread has no post ${seq}.`, {
      hint: "`opal thread history` shows the posts' numbers.",
    });
  if (old.authorId !== caller.id)
    throw new OpalError("forbidden", `Only ${old.authorName} can supersede post ${seq}.`, {
      hint: "Post your objection, and notify them.",
    });
  if (!isInstruction(old.kind) || !isInstruction(kind))
    throw new OpalError("invalid_input", "supersedes: both posts must be of the kind action, blocker or decision");
  if (old.supersededBy !== null) {
    throw new OpalError("conflict", `Post ${seq} has been superseded already.`, {
      hint: `Supersede post ${old.supersededBy}, which replaced it.`,
    });
  }
  return old;
}

/** Returns the members that a post alerts. Those who were given an instruction must hear of its replacement. */
function targetsOf(
  broker: Broker & { peer: Peer },
  thread: ThreadRecord,
  notify: string[] | undefined,
  superseded: PostRecord | undefined,
): AgentRecord[] {
  const { store, peer } = broker;
  const members = withoutClosed(store, store.threads.members(thread.id));
  const named = (notify ?? []).flatMap((ref) => (ref === "all" ? members : resolveAgent(broker, peer, ref)));
  const outsider = named.find(({ id }) => !members.some((member) => member.id === id));
  if (outsider) {
    throw new OpalError("invalid_input", `notify: ${outsider.name} is not a member of the thread`, {
      hint: `${thread.creatorName} can add members.`,
    });
  }
  const targets = members.filter(({ id }) => id !== peer.caller.id && named.some((agent) => agent.id === id));
  if (!superseded) return targets;
  const told = members.filter(({ id }) => superseded.notified.includes(id));
  if (!named.length || (told.length === targets.length && told.every((agent) => targets.includes(agent)))) return told;
  throw new OpalError("invalid_input", `notify: must be the same as in post ${superseded.seq}`, {
    hint: "Leave it out, and the same members are notified.",
  });
}

export const threadPost = implement(brokerOperations.threadPost, async (broker, { id, ...content }) => {
  const { store } = broker;
  const { caller } = broker.peer;
  const { text: body, kind, notify, supersedes, ack, reason } = content;
  if (kind === "history" && notify?.length) throw new OpalError("invalid_input", "notify: history is always silent");
  const posted = await store.write(() =>
    store.replays.once({ scope: caller.id, operation: "threadPost", id }, content, () => {
      const thread = findThread(store, caller, content.thread);
      requireWritable(store, caller, thread, reason);
      requireRoom(store, thread, kind, Buffer.byteLength(body));
      const superseded = supersedes === undefined ? undefined : findSuperseded(store, caller, thread, supersedes, kind);
      const targets = targetsOf(broker, thread, notify, superseded);
      if (ack !== undefined) acknowledge(store, caller, thread, ack);

      const seq = thread.lastSeq + 1;
      const notified = targets.map((target) => target.id);
      store.threadPosts.add({
        threadId: thread.id,
        seq,
        authorId: caller.id,
        kind,
        body,
        notified,
        supersedes,
        reason,
      });
      for (const recipientId of notified) alert(store, thread, seq, caller, recipientId);
      return {
        thread: thread.id,
        seq,
        notified: targets.map((to) => ({ id: to.id, name: to.name, note: deliveryNote(broker, caller, to, false) })),
      };
    }),
  );
  broker.signals.emit("threadPost");
  announce(broker, ...posted.notified.map((target) => ({ recipientId: target.id })));
  return posted;
});
