import { replayId } from "@opal/core";
import { z } from "zod";
import type { JsonSchema } from "./app.ts";

// The inputs and outputs of the default tools. Outputs allow unknown fields, because an adapter may add its own.

const MAX_WAIT_MS = 50_000;

const json = z.record(z.string(), z.unknown());
const version = z.int().min(0);

const project = z.strictObject({
  projectDir: z.string().max(4096).optional().describe("Absolute path of the project; by default the current one"),
});

export const controls = project.extend({
  dryRun: z.boolean().optional().describe("Preview the change, and store nothing"),
  expectedVersion: version.optional().describe("Fail with VERSION_CONFLICT unless the state has this version"),
  mutationId: replayId.optional(),
  confirmationToken: z.string().optional().describe("From CONFIRMATION_REQUIRED, once the user has agreed"),
});

const operation = z.strictObject({ action: z.string(), input: json.default({}) });

export const inputs = {
  none: z.strictObject({}),
  project,
  render: project.extend({ displayMode: z.enum(["inline", "fullscreen"]).optional() }),
  state: project.extend({
    knownEtag: z.string().optional().describe("With waitMs: wait until the state no longer has this etag"),
    waitMs: z.int().min(0).max(MAX_WAIT_MS).optional(),
  }),
  execute: controls.extend(operation.shape),
  apply: controls.extend({ operations: z.array(operation).min(1).max(100) }),
  events: project.extend({ sinceVersion: version.default(0), limit: z.int().min(1).max(500).default(100) }),
};

const [text, count, flag, object] = ["string", "integer", "boolean", "object"].map((type) => ({ type }));
const objects = { type: "array", items: object };

const objectSchema = (required: object, optional: object = {}): JsonSchema => ({
  type: "object",
  properties: { ...required, ...optional },
  required: Object.keys(required),
});

const outcome = { mutationId: text, beforeVersion: count, afterVersion: count, previewState: object };

export const outputs = {
  render: objectSchema(
    { version: count, appId: text, displayName: text, projectDir: text, displayMode: text, actions: objects },
    { stateVersion: count },
  ),
  capabilities: objectSchema({ appId: text, displayName: text, description: text, actions: objects, supports: object }),
  state: objectSchema({ projectDir: text, etag: text }, { state: object, storage: object, unchanged: flag }),
  actions: objectSchema({ actions: objects }),
  execute: objectSchema({ ok: flag, action: text, dryRun: flag }, outcome),
  apply: objectSchema({ ok: flag, dryRun: flag }, { atomic: flag, results: objects, ...outcome }),
  events: objectSchema({ projectDir: text, events: objects, nextSinceVersion: count, hasMore: flag }),
};
