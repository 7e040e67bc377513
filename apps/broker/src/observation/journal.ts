import { brokerOperations } from "@opal/client";
import { isExcluded, OpalError } from "@opal/core";
import type { AgentRecord } from "@opal/store";
import { type Broker, implement } from "../context.ts";
import { resolveAgent } from "../directory/listing.ts";
import type { Peer } from "../state/peer.ts";

const MAX_EXCERPT_BYTES = 64 * 1024;

/** The only project that the caller may see. It is null for the human, who sees all. */
export const visibleProject = ({ kind, project }: AgentRecord) => (kind === "human" ? null : project);

/** The agent that `ref` names, if the caller may watch it. */
export function resolveObserved(broker: Broker, peer: Peer, ref: string): AgentRecord {
  const agent = resolveAgent(broker, peer, ref);
  if (agent.kind === "human") throw new OpalError("invalid_input", "agent: the human is not observed");
  if (agent.hostId)
    throw new OpalError("unsupported", `${agent.name} is observed only on its own machine.`, {
      hint: "Ask the agent, or run the command there.",
    });
  if ((visibleProject(peer.caller) ?? agent.project) !== agent.project) {
    throw new OpalError("forbidden", `${agent.name} works on another project.`, {
      hint: "Only the human observes across projects. Ask the agent, with a reason.",
    });
  }
  if (isExcluded(broker.config(), agent.cwd)) {
    throw new OpalError("forbidden", `${agent.name} works on an excluded project, of which nothing is kept.`, {
      hint: "See `projects.exclude` in config.toml.",
    });
  }
  return agent;
}

export const journal = implement(brokerOperations.journal, (broker, { agent: ref, after, limit }) => {
  const { store, peer } = broker;
  const { id, name } = resolveObserved(broker, peer, ref);
  const found = store.journals.page(id, visibleProject(peer.caller), after, limit + 1);
  let bytes = 0;
  const entries = found
    .slice(0, limit)
    .map((entry) => ({ ...entry, at: new Date(entry.at).toISOString(), turnId: entry.turnId ?? undefined }))
    .filter((entry) => {
      bytes += Buffer.byteLength(JSON.stringify(entry)) + 1;
      return bytes < MAX_EXCERPT_BYTES;
    });
  const agent = { id, name };
  const last = store.journals.lastSeq(id);
  if (after === undefined) return { agent, entries: entries.reverse(), missed: 0, next: last, more: false };
  if (after > last) throw new OpalError("invalid_input", `after: ${name}'s journal ends at ${last}`);
  const more = entries.length < found.length;
  const next = more ? (entries.at(-1)?.seq ?? after) : last;
  return { agent, entries, missed: next - after - entries.length, next, more };
});

export const awaitChange = implement(brokerOperations.awaitChange, async ({ store, peer }, { edition, waitMs }) => ({
  edition: await store.changes.after(edition, waitMs, peer.closed),
}));
