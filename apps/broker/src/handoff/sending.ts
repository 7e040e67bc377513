import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { brokerOperations } from "@opal/client";
import { newId } from "@opal/core";
import { implement } from "../context.ts";
import { resolveAgent } from "../directory/listing.ts";
import { announce, type Posting } from "../mail/posting.ts";
import { post } from "../mail/sending.ts";
import { tasksOf } from "../tasks/records.ts";
import { renderDossier } from "./dossier.ts";
import { takeSnapshot } from "./sessions.ts";

export const handoffPreview = implement(brokerOperations.handoffPreview, (_, { dossier }) => {
  const text = renderDossier(dossier);
  return { text, bytes: Buffer.byteLength(text) };
});

export const handoffSend = implement(brokerOperations.handoffSend, async (broker, input) => {
  const { store, peer } = broker;
  const { id = newId(), to, reason, dossier, withSession } = input;
  const offer =
    "\n\nIt carries a snapshot of the sender's conversation. `accept` goes on with that in an agent of your vendor.";
  const content = { kind: "handoff", to, reason, text: renderDossier(dossier) + (withSession ? offer : "") } as const;
  const key = { scope: peer.caller.id, operation: "send", id };
  const snapshot =
    withSession &&
    !store.replays.find(key, content) &&
    (await takeSnapshot(broker, peer.caller, resolveAgent(broker, peer, to)));
  let posting: Posting | undefined;
  const delivery = await store
    .write(() =>
      // The replay key uses "send", because the id becomes the message's id, which must be unique for its sender.
      store.replays.once(key, content, () => {
        const posted = post(broker, peer, { ...content, id });
        posting = posted.posting;
        if (snapshot)
          tasksOf(broker).addSnapshot(
            store.messages.sentBy(peer.caller.id, id)?.seq ?? 0,
            peer.caller.provider,
            snapshot,
          );
        return posted.delivery;
      }),
    )
    .catch((error) => {
      if (snapshot) rmSync(dirname(snapshot), { recursive: true });
      throw error;
    });
  if (posting) announce(broker, posting);
  return delivery;
});
