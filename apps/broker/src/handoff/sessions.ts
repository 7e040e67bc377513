import { mkdirSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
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

function refuseIfTooLargeForLink(size = 0): void {
  if (size <= MAX_FILE_BYTES) return;
  throw new OpalError("too_large", `Your session is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB for a link.`, {
    hint: "Send the work without it.",
  });
}

/** Copies the sender's session as it is now, and returns the copy's file. `to` is the agent that is to get it. */
export async function takeSnapshot(broker: Broker, sender: AgentRecord, to?: AgentRecord): Promise<string> {
  const crossesLink = !to || to.hostId;
  if (crossesLink || (to.kind !== "human" && to.provider !== sender.provider)) requireConsent(broker, sender);
  const [sessions] = await Promise.all([import("./session-files.ts"), sleep(LAG_MS)]);
  const source = broker.presence.terminals.get(sender.id)?.transcript ?? sessionOf(sender);
  const found = sessions.findSessionOf(sender.provider, source, broker.home, agentEnvironment(broker, sender.id));
  if (crossesLink) refuseIfTooLargeForLink(sessions.stampOf(found.format, found.path)?.size);
  const folder = join(broker.home, "snapshots", newId());
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  try {
    const snapshot = await sessions.snapshotSession(found, folder, sessions.builtInFormats);
    // A snapshot that includes the history of other files is larger than the session's own file.
    if (crossesLink) refuseIfTooLargeForLink(statSync(snapshot).size);
    return snapshot;
  } catch (error) {
    await rm(folder, { recursive: true, force: true });
    throw error;
  }
}

export const handoffAccept = implement(brokerOperations.handoffAccept, async (broker, { messageId }) => {
  const { store, peer } = broker;
  const { caller } = peer;
  const folder = await currentFolder(broker, peer);
  const accepted = await store.write(() =>
    // Accepting a handoff twice must not make a second task.
    store.replays.once({ scope: caller.id, operation: "handoffAccept", id: messageId }, {}, () => {
      const message = store.messages.receivedBy(caller.id, messageId).find(({ kind }) => kind === "handoff");
      if (!message)
        throw new OpalError("not_found", `You have no handoff with the id ${JSON.stringify(messageId)}.`, {
          hint: "Give the id in the handoff's heading.",
        });
      const snapshot = tasksOf(broker).snapshotOf(message.seq);
      if (!snapshot)
        throw new OpalError("conflict", "That handoff carries no session.", {
          hint: "Read its dossier, which is all that it carries.",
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
