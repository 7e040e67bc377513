import { IDENTITY_VARIABLE, TREE_VARIABLE } from "@opal/agent-client/for-vendors";
import type { Env } from "@opal/core";
import { vendors } from "./registry.ts";

/** What a process can tell the broker about the agent that it runs under. */
export interface Evidence {
  pid: number;
  credential?: string | undefined;
  /** The vendor's session that made the call, where the environment alone would mislead. */
  session?: { provider: string; id: string; rootId?: string | undefined } | undefined;
  cwd?: string | undefined;
  /** Which of the agent's subagents is calling. */
  subagent?: string | undefined;
  /** The environment shows that some agent started the process, so the caller is not the human. */
  underAgent: boolean;
}

/** Collects what this process knows about its agent. `meta` is the `_meta` of an MCP call. */
export function gatherEvidence(env: Env, meta: Record<string, unknown> = {}): Evidence {
  const credential = env[IDENTITY_VARIABLE] || undefined;
  const [session] = [...vendors].flatMap(([provider, vendor]) => {
    const found = vendor.callerSession?.(env, meta);
    return found ? [{ provider, ...found }] : [];
  });
  const marked = [...vendors.values()].some(({ markers }) => markers.some((name) => env[name]));
  return {
    pid: process.pid,
    cwd: process.cwd(),
    credential,
    session,
    underAgent: marked || Boolean(credential ?? session ?? env[TREE_VARIABLE]),
  };
}

/** The environment for a process that must not be mistaken for part of the agent that starts it. */
export function withoutAgentVariables(env: Env): Env {
  const names = [...vendors.values()].flatMap((vendor) => [...vendor.markers, ...vendor.sessionVariables]);
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => ![IDENTITY_VARIABLE, TREE_VARIABLE, ...names].includes(name)),
  );
}
