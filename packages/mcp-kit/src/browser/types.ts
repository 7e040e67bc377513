import type { z } from "zod";
import type { Public } from "../definition/index.ts";

// These types carry an app's state and actions to its widget, through `createAgentBridge<typeof app>`.

type Json = Record<string, unknown>;

type TypesOf<App> = App extends { types?: infer Types } ? NonNullable<Types> : unknown;
type ActionsOf<App> = TypesOf<App> extends { actions: infer Actions } ? Actions : unknown;

export type StateOf<App> = TypesOf<App> extends { state: infer State } ? State : Json;

type DefaultTool =
  | "get_app_capabilities"
  | "get_app_state"
  | "list_app_actions"
  | "execute_app_action"
  | "apply_app_operations"
  | "get_app_events";

export type ToolOf<App> = unknown extends ActionsOf<App> ? string : (keyof ActionsOf<App> & string) | DefaultTool;

interface Controls {
  dryRun?: boolean;
  expectedVersion?: number | undefined;
  mutationId?: string;
  confirmationToken?: string;
}

interface Outcome {
  dryRun: boolean;
  mutationId?: string;
  beforeVersion?: number;
  afterVersion?: number;
}

type Schema<App, Name, Side> = Name extends keyof ActionsOf<App>
  ? Side extends keyof ActionsOf<App>[Name]
    ? ActionsOf<App>[Name][Side]
    : undefined
  : undefined;

/** Turns the type of an empty object into `unknown`, because it would otherwise forbid the control fields. */
type Fields<Value> = Value extends Record<string, never> ? (string extends keyof Value ? unknown : Value) : Value;

export type InputOf<App, Name> =
  Schema<App, Name, "input"> extends z.ZodType ? Fields<z.input<Schema<App, Name, "input">>> & Controls : Json;

export type ResultOf<App, Name> =
  Schema<App, Name, "output"> extends z.ZodType
    ? Fields<Public<z.output<Schema<App, Name, "output">>>> & Outcome
    : Json;
