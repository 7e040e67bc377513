import { existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { OpalError } from "@opal/core";
import { realPath } from "@opal/platform";
import type { Entry } from "../entries.ts";
import type { Heading, Session, SessionFormat, SessionWriter, Target } from "../format.ts";
import { stampOf } from "../formats.ts";
import { writeNewFile } from "../new-file.ts";
import { type Shaping, stepsFor } from "../pipeline.ts";
import { Report } from "../report.ts";
import { refuseIfOpen } from "./appending.ts";
import { alone, type Conversation, type Member, type Shape } from "./conversation.ts";
import { newMember, tailOf } from "./inspection.ts";
import { asTitle, ownChange, titleOf } from "./names.ts";
import type { Registry } from "./registry.ts";

export interface Order extends Shape, Pick<Shaping, "summarize"> {
  agent: string;
  /** The project's folder, if not the one that the sessions name. */
  cwd?: string | undefined;
  leaf?: string | undefined;
}

export function folderOf(cwd: string | undefined, report: Report): string {
  if (cwd && existsSync(cwd)) return realPath(cwd);
  const problem = cwd ? `The session's folder, ${cwd}, does not exist` : "The session names no folder";
  report.warn(`${problem}; choose one with --cwd.`);
  return resolve(cwd ?? ".");
}

function* withProgress({ setting }: Registry, session: Session, report: Report): Generator<Entry> {
  let count = 0;
  for (const entry of session.entries(report)) {
    if (count++ % 256 === 0) setting.onProgress?.(entry.origin.position, session.end);
    yield entry;
  }
}

/** A whole session, ready to be written for another agent. */
interface Draft {
  heading: Heading;
  report: Report;
  write(writer: SessionWriter, target: Target, beforePlacing: (draft: string) => unknown): Promise<void>;
}

function draftOf(registry: Registry, conversation: Conversation, head: Member, order: Order): Draft {
  const { env } = registry;
  const { session, report } = registry.read(head.agent, head.path, {
    leaf: order.leaf,
    subagents: order.subagents,
    end: head.end,
  });
  const ownTitle = titleOf(session);
  if (!ownTitle) {
    throw new OpalError("invalid_session", `${head.path} holds no conversation to translate.`, {
      hint:
        report.warnings[0] ?? "Send a prompt in it first. For a subagent's transcript, name the session that ran it.",
    });
  }
  const title = conversation.name ?? ownTitle;
  const { startedAt, updatedAt } = session;
  return {
    heading: { title, cwd: order.cwd ?? folderOf(head.cwd, report), startedAt, updatedAt },
    report,
    async write(writer, target, beforePlacing) {
      const entries = (to: Report) => withProgress(registry, session, to);
      const steps = await stepsFor({ ...order, entries, writer, env }, report);
      await writeNewFile(target.path, writer.write(target, steps, report, env), beforePlacing);
    },
  };
}

async function imported(registry: Registry, format: SessionFormat, { heading, report, write }: Draft): Promise<Member> {
  const { env } = registry;
  const writer = format.importer && registry.format(format.importer.via).writer;
  if (!format.importer || !writer)
    throw new OpalError("invalid_input", `Opal can read ${format.agent}'s sessions, but not write them.`);
  const folder = mkdtempSync(join(tmpdir(), "opal-import-"));
  try {
    const { id, path } = writer.allocate(heading, env);
    const target = { ...heading, id, path: join(folder, basename(path)) };
    await write(writer, target, () => {});
    const address = await format.importer.run(target.path, heading, report, env);
    const stamp = stampOf(format, address.path) ?? { size: 0, mtimeMs: 0 };
    return { ...newMember(format, address, stamp, format.read(address.path, new Report(), env)), cwd: heading.cwd };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * Writes all that `head` holds as a session of another agent, and makes that a member. It takes the place of
 * `old`: in the same file if `inPlace`, or else beside it, and `old` then leaves the conversation as it is.
 */
export async function createTwin(
  registry: Registry,
  conversation: Conversation,
  head: Member,
  order: Order,
  { old, inPlace = false }: { old?: Member | undefined; inPlace?: boolean } = {},
): Promise<Member> {
  const { env } = registry;
  const format = registry.format(order.agent);
  const draft = draftOf(registry, conversation, head, order);
  const { heading, report } = draft;
  if (conversation.forked || (old && !inPlace)) {
    // The picker would show two alike. The name is this session's own, and does not travel.
    heading.title = asTitle(`Fork: ${heading.title.replace(/^Fork: /, "")}`);
    conversation.name = undefined;
  }

  async function enlist(fresh: Omit<Member, "seen" | "made">): Promise<Member> {
    const shape = { subagents: order.subagents, keepLast: order.keepLast };
    const made = { from: head.path, shape, losses: report.losses, warnings: report.warnings };
    const member = { ...fresh, seen: conversation.stretches.length, made };
    conversation.members = [...conversation.members.filter((each) => each !== old), member];
    conversation.forked = false;
    conversation.passive &&= conversation.members.length === 1;
    await registry.save(
      conversation,
      ...(old && !inPlace ? [alone(old, conversation.startedAt, { passive: true })] : []),
    );
    return member;
  }

  const { writer } = format;
  if (!writer) return enlist(await imported(registry, format, draft));
  const { id, path } = inPlace && old ? old : writer.allocate(heading, env);
  const target = { id, path, ...heading };
  let member: Member | undefined;
  // Recorded before it appears: a record without its file is forgotten, but a file without its record would be doubled.
  await draft.write(writer, target, async (file) => {
    if (inPlace && old) {
      refuseIfOpen(registry, old);
      if (stampOf(format, path)?.size !== old.stamp.size)
        throw new OpalError("conflict", `The twin ${id} changed while it was being replaced.`);
    }
    const { size, mtimeMs } = statSync(file);
    const stamp = { size, mtimeMs };
    member = await enlist({
      agent: format.agent,
      id,
      path,
      cwd: heading.cwd,
      stamp,
      tail: tailOf(format, file, stamp),
      end: size,
      name: heading.title,
      pristine: true,
    });
  });
  const twin = member as Member;
  ownChange(registry, twin, () => writer.publish(target, env));
  await registry.save(conversation);
  return twin;
}
