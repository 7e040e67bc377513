import { brokerOperations } from "@opal/client";
import { implement } from "../context.ts";

export const awaitChange = implement(brokerOperations.awaitChange, async ({ store, peer }, { edition, waitMs }) => ({
  edition: await store.changes.after(edition, waitMs, peer.closed),
}));
