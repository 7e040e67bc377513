import type { bridgeOperations } from "@opal/client";
import type { Implementation, OutputOf } from "@opal/core";
import { readEvents } from "../agents/event-reading.ts";
import { agentOperations } from "../agents/operations.ts";
import type { RequestContext } from "../agents/request-context.ts";
import type { Parameters } from "./parameters.ts";
import type { Session } from "./sessions.ts";

export type Provider = "codex" | "vibe";

/** One `?__sequence=` request. */
export interface Call extends RequestContext {
  parameters: Parameters;
  session: Session;
}

/** Performs one of the operations behind `/v1`. */
export function runOperation<Name extends "prompt" | "readEvents">(call: Call, name: Name, input: object) {
  const { run } = [...agentOperations, readEvents].find(
    ({ operation }) => operation.name === name,
  ) as Implementation<RequestContext>;
  return run(call, input) as Promise<OutputOf<(typeof bridgeOperations)[Name]>>;
}
