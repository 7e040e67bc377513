import { brokerOperations, SurroundingsFiles } from "@opal/client";
import { type Env, projectRoot } from "@opal/core";
import { workingFolderOf } from "@opal/platform";
import { vendors, withoutAgentVariables } from "@opal/vendors";
import { type Broker, implement } from "../context.ts";
import type { Peer } from "../state/peer.ts";
import { tasksOf } from "./records.ts";

export const shareEnvironment = implement(brokerOperations.shareEnvironment, ({ peer }, shared) => {
  peer.shared = shared;
  return {};
});

/** Whether the calling process is a command that the agent has run, and so has the folder and variables that count. */
const isCommand = ({ shared }: Peer) => shared !== undefined && !shared.mcpServer;

/** The folder in which a local caller works now. Claude Code, for one, can move into a worktree in mid-session. */
export async function currentFolder({ store, presence }: Broker, peer: Peer): Promise<string> {
  const { id, kind, cwd, project, provider } = peer.caller;
  if ((isCommand(peer) || kind === "human") && peer.cwd) return peer.cwd;
  if (kind === "human") return "";
  // One process that serves many sessions says nothing about any of them.
  if (vendors.get(provider)?.callerSession) return cwd;
  const program = presence.terminalOf(id)?.process ?? store.agents.processes().find((each) => each.id === id);
  const folder = program && (await workingFolderOf(program));
  // A wrapper script may run the agent in a folder that has nothing to do with its work.
  return folder && projectRoot(folder) === project ? folder : cwd;
}

/** The variables that an agent's program runs with, if Opal knows them. */
export function agentEnvironment({ home, presence }: Broker, agentId: string): Env | undefined {
  return presence.terminalEnvironments.get(agentId) ?? new SurroundingsFiles(home, "agents").read(agentId)?.env;
}

/**
 * Returns the environment for the caller's tasks. An application's agent or a remote agent has none, so its tasks get
 * the bridge's.
 */
function environmentOf(broker: Broker, peer: Peer): Env | undefined {
  const { id, kind } = peer.caller;
  if (isCommand(peer)) return peer.shared?.env;
  return agentEnvironment(broker, id) ?? (kind === "terminal" ? peer.shared?.env : undefined);
}

/** Inside the write that queues the task: stores its owner's environment, for the bridge to start the child in. */
export function storeTaskEnvironment(broker: Broker, peer: Peer, taskId: string, ownerId = peer.caller.id): void {
  // An agent's task that the human continues does not get the human's variables, which may hold other secrets.
  const env = ownerId === peer.caller.id ? environmentOf(broker, peer) : agentEnvironment(broker, ownerId);
  if (env) new SurroundingsFiles(broker.home, "tasks").write(taskId, { env: withoutAgentVariables(env) });
}

/** Removes the stored environments of the tasks that have ended. */
export function forgetTaskEnvironments(broker: Broker): void {
  const unfinished = tasksOf(broker).unfinished();
  new SurroundingsFiles(broker.home, "tasks").keepOnly(unfinished.map(({ id }) => id));
}
