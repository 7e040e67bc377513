import { Report } from "../report.ts";
import { finishAppend } from "./appending.ts";
import { type Conversation, conversationOf, isCurrent, type Member, OUTDATED } from "./conversation.ts";
import { type Inspection, inspect } from "./inspection.ts";
import type { Registry } from "./registry.ts";
import { endOfSharedHistory } from "./shared-history.ts";

interface Reconciled {
  conversation: Conversation;
  /** The conversations that have split off from it. */
  others: Conversation[];
  warnings: string[];
}

const describe = ({ agent, id }: Member) => `the ${agent} session ${id}`;

/**
 * Finds a session, and an end in it, that shows the conversation after `seen` stretches or else as shortly before that
 * as possible.
 */
function referenceFor(conversation: Conversation, intact: Member[], seen: number) {
  const next = conversation.stretches[seen];
  if (next && intact.some(({ path }) => path === next.path)) return { ...next, end: next.from, seen };
  return intact.filter((member) => member.seen <= seen && member.seen !== OUTDATED).sort((a, b) => b.seen - a.seen)[0];
}

/**
 * Judges a file that was written anew, by being migrated, saved with other line ends, or cut. Its old positions mean
 * nothing, so its text is compared with a twin's. It stays in the conversation only if no text is lost.
 */
function judgeReplacement(
  registry: Registry,
  conversation: Conversation,
  found: Inspection,
  all: Inspection[],
): Inspection {
  const { member, session } = found;
  const intact = all.filter(({ change }) => change === "none" || change === "grown").map((each) => each.member);
  const reference = referenceFor(conversation, intact, member.seen);
  for (const stretch of conversation.stretches) if (stretch.path === member.path) stretch.path = "";
  if (!reference || !session) return { ...found, change: all.length > 1 ? "damaged" : "rewound" };
  const { agent, path, end: referenceEnd, seen } = reference;
  const end = endOfSharedHistory(
    session,
    registry.format(agent).read(path, new Report(), registry.envOf(reference), { end: referenceEnd }),
  );
  if (end === undefined) return { ...found, change: "damaged" };
  return { ...found, member: { ...member, end, seen }, change: end < session.end ? "grown" : "none" };
}

/**
 * Picks a session that holds the whole conversation. An original is preferred to a translation, which may have lost
 * details.
 */
export function headOf(conversation: Conversation, preferred?: string): Member | undefined {
  const current = conversation.members.filter((member) => isCurrent(conversation, member));
  return current.find(({ path }) => path === preferred) ?? current.find(({ pristine }) => !pristine) ?? current[0];
}

/**
 * Looks at every session of a conversation and records what has happened to them. At most one can have
 * moved the conversation on, `preferred` before any other; the rest that moved become forks.
 */
export async function reconcile(
  registry: Registry,
  recorded: Conversation,
  preferred?: string,
  thorough = false,
): Promise<Reconciled> {
  const conversation = structuredClone(recorded);
  await finishAppend(registry, conversation);
  const known = conversation.members.filter(({ agent }) => registry.formats.some((format) => format.agent === agent));
  const found = known
    .flatMap((member) => inspect(registry, member, thorough) ?? [])
    .map((each, _, all) => (each.change === "replaced" ? judgeReplacement(registry, conversation, each, all) : each));

  // If the sessions that were ahead are gone, the conversation ends where the most advanced remaining session does.
  const furthest = Math.max(...found.map(({ member, change }) => (change === "damaged" ? OUTDATED : member.seen)));
  conversation.stretches.length = Math.max(0, Math.min(furthest, conversation.stretches.length));
  if (furthest === OUTDATED && found[0]) found[0].member = { ...found[0].member, seen: 0 };

  const moved = found.filter(({ change }) => change === "grown" || change === "rewound");
  const candidates = moved.filter(({ member }) => isCurrent(conversation, member));
  const leader =
    candidates.find(({ member }) => member.path === preferred) ??
    candidates.toSorted((a, b) => b.member.stamp.mtimeMs - a.member.stamp.mtimeMs)[0];

  const result: Reconciled = { conversation, others: [], warnings: [] };
  const splitOff = (member: Member, flags: Parameters<typeof conversationOf>[2], reason: string) => {
    result.others.push(conversationOf(member, conversation.startedAt, flags));
    result.warnings.push(reason);
  };
  const staying: Member[] = [];
  for (const each of found) {
    const { member, change, session } = each;
    const caughtUp = { ...member, end: session?.end ?? member.end };
    if (each === leader) {
      if (change === "rewound") conversation.stretches = [];
      else conversation.stretches.push({ agent: member.agent, path: member.path, from: member.end, to: caughtUp.end });
      conversation.passive = false;
      staying.push({ ...caughtUp, seen: conversation.stretches.length });
    } else if (moved.includes(each)) {
      splitOff(
        caughtUp,
        { forked: true },
        `Both ${describe(member)} and its twin have moved on, so they are forks now, and neither gets the other's turns.`,
      );
    } else if (change === "damaged" && found.length > 1) {
      splitOff(
        caughtUp,
        { passive: true },
        [
          `Turns are missing from ${describe(member)}. It is left as it is, and its twin is kept.`,
          ...(each.warnings ?? []),
        ].join(" "),
      );
    } else if (leader?.change !== "rewound") {
      staying.push(member);
    } else if (member.pristine) {
      staying.push({ ...member, seen: OUTDATED });
    } else {
      splitOff(
        member,
        { passive: true },
        `The history of ${describe(leader.member)} has changed, so ${describe(member)} is left as a fork.`,
      );
    }
  }
  // A session of a format that is not loaded just now stays, unless the history has changed under it.
  const unknown = leader?.change === "rewound" ? [] : conversation.members.filter((member) => !known.includes(member));
  conversation.members = [...staying, ...unknown];
  if (result.others.length) conversation.forked = true;
  if (JSON.stringify(conversation) !== JSON.stringify(recorded)) await registry.save(conversation, ...result.others);
  return result;
}
