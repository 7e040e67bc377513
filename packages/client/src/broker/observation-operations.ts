import { absolutePath, agentRef, defineOperations, identity, replayId } from "@opal/core";
import { z } from "zod";
import { waitMs } from "./mail-operations.ts";

const observable = z.enum(["turn_ended", "permission_requested", "file_written", "file_collision"]);
const turnId = z.string().max(256).optional();

const subscription = z.object({
  id: z.string(),
  subscriber: identity,
  events: z.array(observable),
  agent: identity.optional(),
  path: z.string().optional(),
  once: z.boolean(),
  expiresAt: z.iso.datetime(),
});

const entry = z.object({
  seq: z.int().describe("Counts from 1 in each journal"),
  at: z.iso.datetime(),
  type: z.enum(["turn_started", "turn_ended", "permission_requested", "file_written"]),
  turnId,
  text: z.string().describe("For a written file, its path"),
});

const activity = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("turn_started"),
    turnId,
    text: z.string(),
    seqs: z.array(z.int()).optional().describe("The claimed mail that started the turn"),
  }),
  z.strictObject({ type: z.enum(["turn_ended", "permission_requested"]), turnId, text: z.string() }),
  z.strictObject({ type: z.literal("file_written"), turnId, path: absolutePath }),
]);
/** Something that an agent did, which goes into its journal. */
export type Activity = z.infer<typeof activity>;

export const observationOperations = defineOperations({
  journal: {
    summary: "Read what an agent has done",
    input: z.strictObject({
      agent: agentRef,
      after: z.int32().min(0).optional().describe("A seq; default: the latest"),
      limit: z.int().min(1).max(200).default(50),
    }),
    output: z.object({
      agent: identity,
      entries: z.array(entry),
      missed: z.int().describe("How many entries past `after` are no longer to be had"),
      next: z.int().describe("The `after` that reads on"),
      more: z.boolean(),
    }),
  },
  subscribe: {
    summary: "Be told by a notice of what other agents do",
    input: z.strictObject({
      id: replayId.optional(),
      events: z.array(observable).min(1),
      agent: agentRef.optional(),
      path: z.string().min(1).max(1024).optional().describe("* matches anything"),
      once: z.boolean().default(false),
      ttlSeconds: z
        .int()
        .min(1)
        .max(7 * 86_400, "cannot be more than 7 days")
        .default(3600),
    }),
    output: subscription,
  },
  subscriptionList: {
    summary: "List your subscriptions; for the human, everyone's",
    input: z.strictObject({}),
    output: z.object({ subscriptions: z.array(subscription) }),
  },
  unsubscribe: {
    summary: "End a subscription",
    input: z.strictObject({ id: replayId.optional(), subscriptionId: z.string().max(256) }),
    output: z.object({}),
  },
  awaitChange: {
    summary: "Learn the broker's edition, after waiting for one other than `edition` if asked to",
    input: z.strictObject({
      edition: z.string().max(64).optional(),
      waitMs,
    }),
    output: z.object({ edition: z.string().describe("Differs whenever anything may have changed") }),
  },
  record: {
    summary: "Add what the hosted agent has done to its journal, and tell those who subscribe to it",
    input: z.strictObject({
      activity,
    }),
    output: z.object({}),
  },
});
