import { type BrokerOperationName, brokerOperations, callBroker } from "@opal/client";
import type { Action } from "@opal/mcp-kit";
import { type Evidence, gatherEvidence } from "@opal/vendors";
import { hooklessHostVariables } from "./hookless-host.ts";

/** Gathers the evidence of who makes a call with this `_meta`. An MCP host is always an agent, never the human. */
export async function hostEvidence(meta: Record<string, unknown> | undefined): Promise<Evidence> {
  return { ...gatherEvidence({ ...process.env, ...(await hooklessHostVariables()) }, meta), underAgent: true };
}

/** An operation of the broker as an action of a tool. `defaults` fill what the model leaves out. */
export function action(name: BrokerOperationName, defaults: object = {}): Action {
  return {
    input: brokerOperations[name].input,
    // `subagent` is put in by a hook, and can only narrow what the call may do.
    async run({ subagent, ...input }, { meta, signal }) {
      const caller = { ...(await hostEvidence(meta)), subagent: subagent ? String(subagent) : undefined };
      return callBroker(name, { ...defaults, ...input }, { signal, evidence: caller, mcpServer: true });
    },
  };
}

/** Spares the model the `id` field, which the client fills in by itself. */
export const withoutId = ({ input, run }: Action): Action => ({ input: input.omit({ id: true }), run });
