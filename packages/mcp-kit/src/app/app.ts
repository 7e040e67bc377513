import type { DisplayMode, WrappedContext } from "../definition/index.ts";

export type Json = Record<string, unknown>;

export interface JsonSchema {
  properties?: Record<string, JsonSchema>;
  required?: string[];
  [keyword: string]: unknown;
}

/** An action as clients see it. */
export interface ActionInfo {
  name: string;
  title: string;
  description: string;
  readOnly: boolean;
  destructive: boolean;
  idempotent: boolean;
  requiresConfirmation?: boolean | undefined;
  inputSchema: JsonSchema;
  outputSchema?: JsonSchema | undefined;
}

export type Call = WrappedContext;

export interface Operation {
  action: string;
  input: Json;
}

/** One action, or a batch of them, with validated input. */
export interface Change {
  operations: Operation[];
  batch: boolean;
  dryRun: boolean;
  expectedVersion?: number | undefined;
  mutationId?: string | undefined;
}

export type Feature = "dryRun" | "optimisticConcurrency" | "atomicBatch" | "auditEvents";

export interface Capabilities extends Json {
  supports: Partial<Record<Feature, boolean>>;
}

export interface Snapshot extends Json {
  state: Json;
  /** A text that changes whenever the state does. */
  etag: string;
}

/** Stores an app's state and runs its actions. Every method removes secrets from what it returns. */
export interface Backend {
  capabilities(): Promise<Capabilities>;
  /** Reads the state. Returns undefined if the state still has `knownEtag`. */
  read(call: Call, knownEtag?: string): Promise<Snapshot | undefined>;
  /** Resolves when the state may have changed. */
  untilChanged(call: Call): Promise<unknown>;
  perform(call: Call, change: Change): Promise<Json>;
  /** Whether a change with this `mutationId` has already been applied. */
  wasApplied(call: Call, change: Change): Promise<boolean>;
  /** Returns up to `limit` audit events after a version, oldest first. */
  events(call: Call, sinceVersion: number, limit: number): Promise<{ afterVersion: number }[]>;
}

/** The common form of an app from `defineApp`, `wrapApp` or an adapter. */
export interface App {
  id: string;
  name: string;
  description: string;
  version?: string | undefined;
  widget: { resourceUri: string; title: string; defaultDisplayMode: DisplayMode };
  actions: ActionInfo[];
  /** Returns an action's input with its defaults filled in, or fails with `VALIDATION_ERROR`. */
  parse(action: string, input: Json): Json;
  /** Loads the backend on the first call, so that listing the tools does not load SQLite. */
  backend(): Promise<Backend>;
}

/** Wraps a function so that it runs only on the first call, and later calls get the same value. */
export function once<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}
