import type { FileRecord } from "@opal/store";
import type { SessionAddress, Stamp } from "../format.ts";
import type { Loss } from "../report.ts";
import type { HomeVariables } from "./homes.ts";

/** One agent's session of a conversation, as it was when Opal last looked. */
export interface Member extends SessionAddress {
  agent: string;
  cwd: string | undefined;
  stamp: Stamp;
  /** The store's fingerprint of the session, which tells a session that grew from one that was replaced. */
  tail: string | undefined;
  /** The session's entries below this position are recorded in the conversation. */
  end: number;
  /**
   * How many of the conversation's stretches the session holds, or `OUTDATED` if its history is no longer the
   * conversation's.
   */
  seen: number;
  name: string | undefined;
  /** For a session that Opal made, the file that it was made from and how that went. */
  made?: { from: string; shape: Shape; losses: Loss[]; warnings: string[] };
  /** Whether Opal wrote every byte of the session. */
  pristine: boolean;
  /** Selects the home that holds the session. It is recorded once a request has dealt with several accounts. */
  homeVariables?: HomeVariables;
}

export const OUTDATED = -1;

/** The user's choices of what a twin holds. */
export interface Shape {
  subagents?: "inline" | "drop" | undefined;
  keepLast?: number | undefined;
}

/** A run of turns that were taken in one session, given by their positions there. */
export interface Stretch {
  agent: string;
  path: string;
  from: number;
  to: number;
}

/**
 * A group of sessions that began with the same history. The turns that one session adds are a stretch. The others get
 * each stretch from that session itself, so that no turn is translated twice on its way back.
 */
export interface Conversation {
  key?: number | undefined;
  members: Member[];
  stretches: Stretch[];
  startedAt: string;
  /** The name that the user last gave any of its sessions. */
  name?: string | undefined;
  /** Whether the conversation has split off from another. */
  forked?: boolean;
  /** Marks a leftover or a one-off copy, which gets no twin until it has a turn of its own. */
  passive?: boolean;
  /** An append that may have been cut short: the member as it will be, and where the text goes. */
  pending?: { member: Member; offset: number } | undefined;
}

export const isCurrent = ({ stretches }: Conversation, { seen }: Member) => seen === stretches.length;

export const needsName = ({ name }: Conversation, member: Member) => name !== undefined && member.name !== name;

/** Makes a conversation whose only member is this session. */
export function conversationOf(
  member: Member,
  startedAt: string,
  flags: Pick<Conversation, "forked" | "passive" | "name">,
): Conversation {
  return { members: [{ ...member, seen: 0 }], stretches: [], startedAt, ...flags };
}

export function filesOf(conversation: Conversation): Omit<FileRecord, "key">[] {
  const { members, pending, passive } = conversation;
  const settled =
    !pending && members.every((member) => isCurrent(conversation, member) && !needsName(conversation, member));
  const standing = passive ? "passive" : settled ? "settled" : "unsettled";
  return members.map(({ path, agent, id, stamp, cwd = null, name = null }) => ({
    path,
    agent,
    id,
    ...stamp,
    cwd,
    name,
    standing,
  }));
}
