import { brokerOperations, MAX_BODY_BYTES, MAX_FILE_BYTES } from "@opal/client";
import { clip, errorBody, hostName, permissionPolicy, replayId } from "@opal/core";
import { z } from "zod";

/** The version of the link protocol. */
export const LINK_PROTOCOL = 1;
export const MAX_FRAME_BYTES = 16 * 2 ** 20;

const agentId = z.guid();
const hostId = z.string().regex(/^[0-9a-f]{32}$/);
const line = (length: number) =>
  z.string().overwrite((text) => clip(text.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, " "), length).toWellFormed());
const text = (length: number) =>
  z
    .string()
    .max(length)
    .overwrite((value) => value.toWellFormed());
/** A name that is safe to put unquoted into a prompt's heading. */
const word = z
  .string()
  .min(1)
  .overwrite((value) =>
    value
      .normalize("NFC")
      .replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "-")
      .slice(0, 100)
      .toWellFormed(),
  );

const entry = z.object({
  id: agentId,
  name: word.refine((name) => name !== "human" && name !== "opal", "is reserved"),
  provider: word,
  state: z.enum(["idle", "busy", "awaiting_input", "online", "offline"]),
  cwd: line(4096),
  project: line(4096),
  marks: z.array(hostId).max(4),
  model: line(200).nullable(),
  effort: line(100).nullable(),
  domain: line(100).nullable(),
  /** Earlier releases refuse the policy `workspace` here, so it travels as `ask`, with `workspace: true`. */
  permissions: permissionPolicy.nullable(),
  /** This is absent if the agent's broker does not know that policy. */
  workspace: z.boolean().optional(),
  quietUntil: z.int().nullable(),
});
export type Entry = z.infer<typeof entry>;

const file = z.object({ key: z.string().max(400), name: z.string().regex(/^\w[\w.-]{0,199}$/) });
export type FileRef = z.infer<typeof file>;

/**
 * The fields that identify a message. `from` is the sending broker's id for the agent, which `toLocalId` translates.
 */
const about = { id: replayId, from: z.string().max(80) };

const item = z.discriminatedUnion("type", [
  z.object({ type: z.literal("agents"), entries: z.array(entry) }),
  z.object({ type: z.literal("roster"), ids: z.array(agentId) }),
  z.object({
    type: z.literal("stakes"),
    stakes: z.array(
      z.object({
        agentId: z.string().max(80),
        kind: z.enum(["thread", "task"]),
        id: agentId,
        title: line(400),
        closed: z.int(),
      }),
    ),
  }),
  z.object({
    type: z.literal("message"),
    ...about,
    to: z.string().max(80),
    kind: brokerOperations.inbox.output.shape.messages.element.shape.kind,
    body: text(MAX_BODY_BYTES),
    inReplyTo: replayId.nullish(),
    /** Whether the message answers and closes the request `inReplyTo`, rather than only referring to it. */
    closes: z.boolean(),
    subagent: word.nullish(),
    reason: text(512).nullish(),
    steer: z.boolean(),
    deadline: z.int().nullish(),
    snapshot: file.extend({ provider: word }).optional(),
  }),
  z.object({
    type: z.literal("receipt"),
    ...about,
    receipt: z.enum(["in_flight", "accepted", "outcome_unknown", "read"]),
    turnId: line(256).nullable(),
  }),
  z.object({ type: z.literal("withdrawal"), ...about, expired: z.boolean() }),
  z.object({ type: z.literal("refusal"), ...about, why: line(400) }),
  z.object({ type: z.literal("part"), file, offset: z.int().min(0).max(MAX_FILE_BYTES), data: z.base64() }),
]);
export type Item = z.infer<typeof item>;
export type ItemOf<Type extends Item["type"]> = Extract<Item, { type: Type }>;

/** Only the difference between a time and `clock` counts, so two machines' clocks need not agree. */
const clock = z.int();

/** Every item can be applied again without effect, so a batch is simply repeated until it is known to have arrived. */
export const batch = z.object({ clock, items: z.array(item) });
export type Batch = z.infer<typeof batch>;
export type Deliver = (batch: Batch) => Promise<unknown>;

export const greeting = z.object({ id: hostId });
export const credentials = greeting.extend({ proof: z.string().max(100), name: hostName });
export const joining = credentials.extend({ fresh: z.boolean() });

export const call = z.object({
  key: z.string(),
  clock,
  /** The agent that makes the call. It is absent when the human does. */
  caller: entry.optional(),
  /** The fingerprints of the repository from which the human delegates. An agent's are in its entry. */
  marks: entry.shape.marks.optional(),
  operation: z.string(),
  input: z.record(z.string(), z.unknown()),
  session: file.optional(),
});
export type Call = z.infer<typeof call>;
export const callResult = z.object({ clock, result: z.unknown() });

export const refusal = errorBody.extend({ message: line(2000), hint: line(2000).optional() });
