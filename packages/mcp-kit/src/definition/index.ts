import type { z } from "zod";
import type { Public } from "./secret.ts";

export { AppError } from "./errors.ts";
export { type Public, type Secret, secret } from "./secret.ts";

export type DisplayMode = "inline" | "fullscreen";

/** Who made a call. `host` is the MCP client's name; `sessionId` is there if the host names its conversation. */
export interface Actor {
  kind: "agent" | "widget";
  host: string;
  sessionId?: string;
}

interface Description {
  /** The app's id, of letters, digits and `. _ -`. It names the plugin and the folder of the state. */
  id: string;
  name: string;
  description: string;
  version?: string;
  defaultDisplayMode?: DisplayMode;
}

interface Action<Input extends z.ZodObject, Output extends z.ZodObject, Context, Result> {
  title: string;
  description: string;
  readOnly?: boolean;
  destructive?: boolean;
  idempotent?: boolean;
  /** If true, the server runs the action only after the user has confirmed the call. */
  requiresConfirmation?: boolean;
  input: Input;
  output: Output;
  run(input: z.output<Input>, context: Context): Result;
}

type AnyAction<Context> = Action<z.ZodObject, z.ZodObject, Context, unknown>;
type Schemas = Record<string, { input: z.ZodObject; output: z.ZodObject }>;

/** Records by their `id`, in the order in which they were first stored. */
export interface Collection<Schema extends z.ZodType> {
  list(): z.output<Schema>[];
  find(id: string): z.output<Schema> | undefined;
  /** Returns the record, or fails with `NOT_FOUND`. */
  get(id: string): z.output<Schema>;
  /** Adds the record, or replaces the one with its id. */
  put(record: z.input<Schema>): z.output<Schema>;
  /** Removes the record and returns it, or fails with `NOT_FOUND`. */
  remove(id: string): z.output<Schema>;
}

export type RecordSchemas = Record<string, z.ZodType<{ id: string }>>;

export interface StoredContext<Collections extends RecordSchemas = RecordSchemas> {
  state: { [Name in keyof Collections]: Collection<Collections[Name]> };
  /** The time of this commit, in ISO form. */
  now: string;
  actor: Actor;
  projectDir: string;
}

export interface WrappedContext {
  actor: Actor;
  projectDir: string;
  signal: AbortSignal;
  /** The `_meta` that the host sent with the call. */
  meta: Record<string, unknown>;
}

/** Changes the stored collections, in place, from one version of the schema to the next. */
export type Migration = (collections: Record<string, ({ id: string } & Record<string, unknown>)[]>) => void;

/** Carries an app's types to its widget. The field exists only for the type checker. */
interface Typed<State, Actions> {
  types?: { state: State; actions: Actions };
}

export interface StoredApp extends Description {
  kind: "stored";
  collections: RecordSchemas;
  migrations?: Migration[];
  actions: Record<string, AnyAction<StoredContext>>;
}

export interface WrappedApp extends Description {
  kind: "wrapped";
  state?: z.ZodObject;
  readState(context: WrappedContext): Promise<object>;
  untilChanged?(context: WrappedContext): Promise<unknown>;
  actions: Record<string, AnyAction<WrappedContext>>;
}

export type AppDefinition = StoredApp | WrappedApp;

/** The `action(…)` function of `defineApp`. It returns its argument, and exists to infer the types of `run`. */
type StoredAction<Collections extends RecordSchemas> = <Input extends z.ZodObject, Output extends z.ZodObject>(
  action: Action<Input, Output, StoredContext<Collections>, z.input<Output>>,
) => { input: Input; output: Output };

export type WrappedAction = <Input extends z.ZodObject, Output extends z.ZodObject>(
  action: Action<Input, Output, WrappedContext, Promise<z.input<Output>>>,
) => { input: Input; output: Output };

type StoredState<Collections extends RecordSchemas> = {
  schemaVersion: number;
  version: number;
  updatedAt: string | null;
} & { [Name in keyof Collections]: Public<z.output<Collections[Name]>>[] };

function actionsOf({ actions }: { actions: unknown }) {
  if (typeof actions !== "function") throw new TypeError("actions must be a function: (action) => ({ … })");
  return actions((action: unknown) => action) as never;
}

/** An app whose state the kit keeps. Its actions are synchronous: each runs inside one SQLite transaction. */
export function defineApp<Collections extends RecordSchemas, Actions extends Schemas>(
  app: Description & {
    collections: Collections;
    /** Append a migration whenever stored records would no longer fit `collections`. */
    migrations?: Migration[];
    actions(action: StoredAction<Collections>): Actions;
  },
): StoredApp & Typed<StoredState<Collections>, Actions> {
  return { ...app, kind: "stored", actions: actionsOf(app) };
}

/** An app whose state lives elsewhere. It has no previews, batches, versions or audit, and refuses calls for them. */
export function wrapApp<State extends object, Actions extends Schemas>(
  app: Description & {
    /** The schema of what `readState` returns. It is needed only to mark secrets. */
    state?: z.ZodObject;
    readState(context: WrappedContext): Promise<State>;
    /** Resolves when the state may have changed. Without this function, an open widget reads the state every second. */
    untilChanged?(context: WrappedContext): Promise<unknown>;
    actions(action: WrappedAction): Actions;
  },
): WrappedApp & Typed<Public<State>, Actions> {
  return { ...app, kind: "wrapped", actions: actionsOf(app) };
}
