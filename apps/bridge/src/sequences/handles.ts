import { createHash } from "node:crypto";
import type { AgentSettings } from "@opal/client";
import { agentName, OpalError } from "@opal/core";
import type { Resident } from "../agents/resident.ts";
import type { Call } from "./call.ts";
import { failure, type Result } from "./replies.ts";

/** The settings of an agent that a sequence started. Sequences cannot see any other agents. */
export interface HandleSettings extends AgentSettings {
  sequence: {
    handle: string;
    command: string[];
    /** Stored by Opal 0.1.0: the thread that the start asked for, if Codex never stored it and a new one replaced it. */
    replacedThread?: string;
  };
}

const accesses = new WeakMap<Resident, number>();

export const settingsOf = ({ record }: Resident) => record.settings as HandleSettings;

export const handleOf = (resident: Resident) => settingsOf(resident).sequence.handle;

export const listHandles = ({ roster }: Call) => roster.list().filter(({ record }) => "sequence" in record.settings);

export const findHandle = (call: Call, handle: string) => listHandles(call).find((each) => handleOf(each) === handle);

/** Derives an agent's name from a handle. A handle can be any text, so one that is not a valid name is hashed. */
export function nameFor(handle: string): string {
  if (agentName.safeParse(handle).data === handle) return handle;
  return `handle-${createHash("sha256").update(handle).digest("hex").slice(0, 16)}`;
}

/** Starts, prompts and closes of one handle happen one after the other. */
export function inOrder<Outcome>({ roster }: Call, handle: string, change: () => Promise<Outcome>): Promise<Outcome> {
  return roster.inOrder(`handle ${handle}`, change);
}

export function namedHandle({ parameters, session }: Call): string {
  const handle = parameters.text("handle") ?? session.handle;
  if (handle) return handle;
  throw new OpalError("invalid_input", "handle is required", {
    hint: "Pass the one that the start returned, or keep the cookie that came with it.",
  });
}

export function unknownHandle(handle: string): Result {
  const cause = new OpalError("not_found", `There is no handle ${JSON.stringify(handle)}.`);
  return { ...failure(cause, "request", "not_found"), handle };
}

export function touch({ now }: Call, resident: Resident): void {
  accesses.set(resident, now());
}

/** Returns the time since the agent's last work or the client's last poll, as Convertigo's bridge does. */
export function idleMsOf({ now }: Call, resident: Resident): number {
  return Math.min(resident.idleMs, now() - (accesses.get(resident) ?? 0));
}

export const isWorking = ({ turns }: Resident) => Boolean(turns.running || turns.queued);
