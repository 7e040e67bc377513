import { describeIssues, OpalError } from "@opal/core";
import { z } from "zod";

// The fields of T3's contracts that Opal reads. T3 adds fields, kinds and states within a version.

export const PROTOCOL = 2;
export const UPDATE_HINT = "Update T3 Code or Opal, whichever is older.";

const instant = z.iso.datetime({ offset: true }).transform(Date.parse);

export const runtimeRecord = z.object({
  version: z.literal(1),
  pid: z.int().positive(),
  origin: z.url(),
  startedAt: instant,
});

export const descriptor = z.object({
  environmentId: z.string(),
  serverVersion: z.string(),
  orchestrationProtocolVersion: z.int().default(1),
});

const project = z.object({ id: z.string(), workspaceRoot: z.string() });

/** A conversation as T3's sidebar shows it. */
const shell = z.object({
  id: z.string(),
  projectId: z.string(),
  title: z.string(),
  modelSelection: z.object({ model: z.string() }),
  worktreePath: z.string().nullable(),
  lineage: z.object({ relationshipToParent: z.string().nullable() }),
  status: z.string(),
  latestRunId: z.string().nullable(),
  activeRunId: z.string().nullable(),
  activityRunStatus: z.string().nullish(),
  pendingRuntimeRequest: z.object({ id: z.string(), blocking: z.boolean().default(true) }).nullable(),
  updatedAt: instant,
  archivedAt: z.string().nullable(),
  deletedAt: z.string().nullable(),
});

const shellItem = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("snapshot"),
    snapshot: z.object({ projects: z.array(project), threads: z.array(shell) }),
    /** A snapshot with this field only adds facts about projects, and lists no threads. */
    resolvedRepositoryIdentityRoots: z.array(z.string()).optional(),
  }),
  z.object({ kind: z.literal("project.updated"), project }),
  z.object({ kind: z.literal("project.removed"), projectId: z.string() }),
  z.object({ kind: z.literal("thread.updated"), thread: shell }),
  z.object({ kind: z.literal("thread.removed"), threadId: z.string() }),
]);

/** T3's word for a turn. */
const run = z.object({
  id: z.string(),
  userMessageId: z.string(),
  status: z.string(),
  startedAt: instant.nullable(),
  completedAt: instant.nullable(),
  restartContinuationOfRunId: z.string().optional(),
});

const itemFields = { id: z.string(), runId: z.string().nullable(), ordinal: z.int(), status: z.string() };
const item = z.object({ ...itemFields, updatedAt: instant });
const turnItem = z.discriminatedUnion("type", [
  item.extend({ type: z.literal("assistant_message"), text: z.string() }),
  item.extend({ type: z.literal("proposed_plan"), markdown: z.string() }),
  item.extend({ type: z.literal("error"), failure: z.object({ message: z.string() }) }),
  item.extend({ type: z.literal("approval_request"), requestKind: z.string(), prompt: z.string().optional() }),
  item.extend({
    type: z.literal("file_change"),
    fileName: z.string(),
    changes: z.array(z.object({ path: z.string() })).optional(),
  }),
]);

/** A schema for a list that ignores members of unknown kinds. */
function knownOf<Union extends z.ZodType & { options: readonly z.ZodObject[] }>(union: Union, tag: string) {
  const isKnown = (each: Record<string, unknown>) => union.options.some(({ shape }) => shape[tag].value === each[tag]);
  return z.preprocess(
    (list) => (Array.isArray(list) ? list.filter((each) => isKnown(each ?? {})) : list),
    z.array(union),
  );
}

export const shellItems = knownOf(shellItem, "kind");

export const threadSnapshot = z.object({
  snapshotSequence: z.int(),
  projection: z.object({
    thread: z.object({ activeProviderThreadId: z.string().nullable() }),
    runs: z.array(run),
    messages: z.array(z.object({ id: z.string(), text: z.string() })),
    turnItems: knownOf(turnItem, "type"),
    providerThreads: z.array(
      z.object({ id: z.string(), nativeThreadRef: z.object({ nativeId: z.string().nullable() }).nullable() }),
    ),
  }),
});

export type Shell = z.infer<typeof shell>;
export type ShellItem = z.infer<typeof shellItem>;
export type Run = z.infer<typeof run>;
export type Thread = z.infer<typeof threadSnapshot>["projection"];

export const hasEnded = (status: string) =>
  ["completed", "interrupted", "failed", "cancelled", "rolled_back"].includes(status);

export function decode<Schema extends z.ZodType>(schema: Schema, value: unknown, what: string): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const issues = describeIssues(new z.ZodError(result.error.issues.slice(0, 3)));
  throw new OpalError("version_mismatch", `T3 Code's ${what} has a form that Opal does not know (${issues}).`, {
    hint: UPDATE_HINT,
  });
}

/** Parses JSON. Invalid text gives undefined, which `decode` then refuses. */
export function fromJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
