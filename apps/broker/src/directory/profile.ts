import { brokerOperations } from "@opal/client";
import { OpalError } from "@opal/core";
import { implement } from "../context.ts";
import { entryOf } from "./listing.ts";

/** Shows or edits the caller's own entry in the directory. No agent can edit another's. */
export const profile = implement(
  brokerOperations.profile,
  async (broker, { doNotDisturbSeconds: quiet, ...change }) => {
    const { store, peer, now, signals } = broker;
    if (peer.caller.kind === "human") {
      throw new OpalError("forbidden", "The human has no entry in the directory.", {
        hint: "An agent edits its own, and only its own.",
      });
    }
    await store.write(() => {
      const { caller } = peer;
      const { name = caller.name, model = caller.model, effort = caller.effort, domain = caller.domain } = change;
      if (name !== caller.name && store.agents.byName(name))
        throw new OpalError("name_taken", `There is already an agent called ${name}.`, {
          hint: "Choose another name.",
        });
      const quietUntil = quiet === undefined ? caller.quietUntil : now() + quiet * 1000;
      store.agents.describe(caller.id, {
        name,
        model: model || null,
        effort: effort || null,
        domain: domain || null,
        quietUntil,
      });
    });
    // The signal tells the agent's host the new name, and delivers mail that do-not-disturb held back.
    signals.emit("mail", peer.caller.id);
    return entryOf(broker, peer.caller);
  },
);
