import { OpalError, parseInput } from "@opal/core";
import type { HostRecord } from "@opal/store";
import type { Broker, Handler } from "../context.ts";
import { Peer } from "../state/peer.ts";
import { receivedFile } from "./files.ts";
import { call } from "./protocol.ts";
import { mirror, requireLinked, toLocalId } from "./remote-agents.ts";

/**
 * The only operations that a linked host's agents may call here, grouped by what they refer to. Mail travels in batches
 * instead.
 */
export const FORWARDED = {
  thread: ["threadAdd", "threadShow", "threadPost", "threadRead", "threadAck", "threadHistory", "threadClose"],
  task: ["taskStatus", "taskProgress", "taskContinue", "taskRespond", "taskCancel", "taskAck"],
  other: ["threadList", "taskList", "delegate"],
};

/**
 * Rewrites a task, or a list of tasks, for a broker that would refuse the policy `workspace`. It is shown as `allow`,
 * so that a task never seems to have fewer permissions than it has.
 */
function withoutWorkspacePolicy(result: unknown): unknown {
  const { tasks, permissions } = result as { tasks?: unknown[]; permissions?: string };
  if (tasks) return { ...(result as object), tasks: tasks.map(withoutWorkspacePolicy) };
  return permissions === "workspace" ? { ...(result as object), permissions: "allow" } : result;
}

/** Performs the calls that one session forwards, each as the agent that made it. */
export function serveCalls(broker: Broker, operations: Handler[]) {
  const { store, now } = broker;
  const waiting = new Map<unknown, AbortController>();

  async function perform(host: HostRecord, params: unknown, closed: AbortSignal) {
    const { key, clock, caller, marks, operation, input, session } = parseInput(call, params);
    const implementation = operations.find((each) => each.operation.name === operation);
    if (!implementation || !Object.values(FORWARDED).flat().includes(operation))
      throw new OpalError("forbidden", `A linked machine may not use ${JSON.stringify(operation)}.`);
    const gone = new AbortController();
    const leave = () => gone.abort();
    waiting.set(key, gone);
    closed.addEventListener("abort", leave);
    try {
      // Record the caller first, because its call may arrive before the directory update that announces it.
      await store.write(() => {
        requireLinked(broker, host);
        if (caller && !mirror(broker, host, caller, now() - clock))
          throw new OpalError("forbidden", "A machine can speak only for its own agents.");
      });
      const peer = new Peer(store, gone.signal, () => {});
      peer.identify(caller?.id ?? host.id);
      if (!caller) peer.marks = marks;
      peer.snapshot = session && receivedFile(broker, host, session);
      if (Array.isArray(input.notify)) input.notify = input.notify.map((ref) => toLocalId(broker, host, ref));
      const result = await implementation.run({ ...broker, peer }, input);
      return {
        result: caller && caller.workspace === undefined ? withoutWorkspacePolicy(result) : result,
        clock: now(),
      };
    } finally {
      waiting.delete(key);
      closed.removeEventListener("abort", leave);
    }
  }

  return { perform, abandon: (key: unknown) => waiting.get(key)?.abort() };
}
