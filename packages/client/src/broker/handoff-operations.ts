import { agentRef, defineOperations, replayId } from "@opal/core";
import { z } from "zod";
import { crossingReason, delivery } from "./mail-operations.ts";

// The dossier is described in words, because a model pays for every byte of a tool's schema. The broker validates it in
// full.
const dossier = z
  .looseObject({})
  .describe(
    "{objective, summary, results?: [{text, evidence?}], decisions?: [text], questions?: [text], limitations?: [text], " +
      "nextStep?, references?: [{kind: file|url|message|journal|thread|artifact, target, label?}]}",
  );

export const handoffOperations = defineOperations({
  handoffPreview: {
    summary: "Validate a dossier, and show it as its recipient would get it",
    input: z.strictObject({ dossier }),
    output: z.object({ text: z.string(), bytes: z.int() }),
  },
  handoffSend: {
    summary: "Hand work over to another agent, with a dossier",
    input: z.strictObject({
      id: replayId.optional(),
      to: agentRef,
      dossier,
      reason: crossingReason.optional(),
      withSession: z.boolean().default(false).describe("Add a snapshot of your conversation"),
    }),
    output: delivery,
  },
});
