// Handlers compare projects inside a write, where they cannot wait for git. So git is asked before they run.
import { type BrokerOperationName, brokerOperations } from "@opal/client";
import { projectRoot } from "@opal/core";
import type { CallContext, Handler } from "../context.ts";
import { projectOf } from "../directory/listing.ts";
import { loadFingerprints } from "../directory/repositories.ts";
import { foldersOpenTo } from "../tasks/remote-owners.ts";

/** Lists the local projects that a call may compare with those of remote agents. The input has not been validated yet. */
type ComparedProjects = (context: CallContext, input: unknown) => string[];

/** A local caller's own project is compared. A remote caller is compared with this machine's agents. */
const callerOrLocalAgents: ComparedProjects = ({ store, peer }) =>
  peer.caller.hostId
    ? store.agents.list().flatMap(({ hostId, project }) => (hostId ? [] : project))
    : [projectOf(peer) ?? ""];

const listedProject: ComparedProjects = (context, input) => {
  const { global, projectRoot: folder } = brokerOperations.who.input.safeParse(input).data ?? {};
  if (global) return [];
  return folder ? [projectRoot(folder)] : callerOrLocalAgents(context, input);
};

const clonesOpenToCaller: ComparedProjects = (context) =>
  foldersOpenTo(context, context.peer.caller).map((folder) => projectRoot(folder));

/** Every operation that resolves an agent's name, asks for a reason to cross projects, or places a task belongs here. */
const COMPARED: Partial<Record<BrokerOperationName, ComparedProjects>> = {
  who: listedProject,
  send: callerOrLocalAgents,
  handoffSend: callerOrLocalAgents,
  threadCreate: callerOrLocalAgents,
  threadAdd: callerOrLocalAgents,
  threadPost: callerOrLocalAgents,
  threadClose: callerOrLocalAgents,
  ledgerSearch: callerOrLocalAgents,
  journal: callerOrLocalAgents,
  subscribe: callerOrLocalAgents,
  delegate: clonesOpenToCaller,
  taskContinue: clonesOpenToCaller,
};

/** Makes a handler wait for the fingerprints that it needs. Without a linked machine it needs none. */
export function withFingerprintsLoaded(handler: Handler): Handler {
  const { operation, run } = handler;
  const comparedProjects = COMPARED[operation.name as BrokerOperationName];
  if (!comparedProjects) return handler;
  return {
    operation,
    run(context, input) {
      const mayCompare = context.peer.isIdentified && context.store.hosts.list().length > 0;
      const loading = mayCompare && loadFingerprints(comparedProjects(context, input));
      return loading ? loading.then(() => run(context, input)) : run(context, input);
    },
  };
}
