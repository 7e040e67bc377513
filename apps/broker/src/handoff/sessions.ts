import { mkdirSync, statSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { brokerOperations, MAX_FILE_BYTES } from "@opal/client";
import { newId, OpalError, quoted } from "@opal/core";
import type { AgentRecord } from "@opal/store";
import { type Broker, implement } from "../context.ts";
import { createTask, requireProviders, sessionOf } from "../tasks/delegation.ts";
import { agentEnvironment, currentFolder } from "../tasks/environment.ts";
import { announceTaskChange, requireConsent, tasksOf, viewOf } from "../tasks/records.ts";

/** An agent writes its session a moment after things happen in it. The sender waits in its call meanwhile. */
const LAG_MS = 1000;

/** Copies the sender's session as it is now. Returns the copy's file. `to` is the agent that is to get it. */
export async function takeSnapshot(broker: Broker, sender: AgentRecord, to?: AgentRecord): Promise<string> {
  const leaves = !to || to.hostId;
  if (leaves || (to.kind !== "human" && to.provider !== sender.provider)) requireConsent(broker, sender);
  const [{ builtInFormats, findSession }] = await Promise.all([import("./session-files.ts"), sleep(LAG_MS)]);
  const { path } = findSession(
    broker.presence.terminals.get(sender.id)?.transcript ?? sessionOf(sender),
    agentEnvironment(broker, sender.id) ?? process.env,
    builtInFormats,
  );
  if (leaves && statSync(path).size > MAX_FILE_BYTES)
    throw new OpalError("too_large", `Your session is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB for a link.`, {
      hint: "Send the work without it.",
    });
  const folder = join(broker.home, "snapshots", newId());
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  await copyFile(path, join(folder, basename(path)));
  return join(folder, basename(path));
}

export const handoffAccept = implement(brokerOperations.handoffAccept, async (broker, { messageId }) => {
  const { store, peer } = broker;
  const { caller } = peer;
  const folder = await currentFolder(broker, peer);
  const accepted = await store.write(() =>
    // One handoff makes one task.
    store.replays.once({ scope: caller.id, operation: "handoffAccept", id: messageId }, {}, () => {
      const message = store.messages.receivedBy(caller.id, messageId).find(({ kind }) => kind === "handoff");
      if (!message)
        throw new OpalError("not_found", `You have no handoff with the id ${JSON.stringify(messageId)}.`, {
          hint: "Give the id in the handoff's heading.",
        });
      const snapshot = tasksOf(broker).snapshotOf(message.seq);
      if (!snapshot)
        throw new OpalError("conflict", "That handoff carries no session.", {
          hint: "Its dossier is all there is to take up.",
        });
      if (caller.kind !== "human") requireProviders(broker, [caller.provider]);
      store.messages.markRead(message.seq);
      const mission = `${message.senderName} has handed this conversation over to you. Go on with the work. Its dossier:\n${quoted(message.body)}`;
      const task =
        caller.kind === "human"
          ? undefined
          : createTask(broker, peer, { mission, folder, to: caller.provider, history: snapshot.path });
      return { snapshot: snapshot.path, provider: snapshot.provider, task: task && viewOf(task) };
    }),
  );
  announceTaskChange(broker);
  return accepted;
});
