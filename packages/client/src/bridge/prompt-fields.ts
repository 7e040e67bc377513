import { boundedText } from "@opal/core";
import { z } from "zod";

const MAX_SCHEMA_BYTES = 64 * 1024;

export const promptText = boundedText(2 ** 20);

/** What a prompt may have beside its text. */
export const promptExtras = z.object({
  timeoutSeconds: z
    .int()
    .min(1)
    .max(86_400, "cannot be more than 24 hours")
    .optional()
    .describe("The turn fails with `timeout` if it has not ended this long after it was queued"),
  images: z
    .array(z.strictObject({ base64: z.string() }))
    .optional()
    .describe("Up to 20 PNG, JPEG, GIF or WebP images, of 5 MiB each and 10 MiB in all"),
  schema: z
    .record(z.string(), z.unknown())
    .refine((schema) => Buffer.byteLength(JSON.stringify(schema)) <= MAX_SCHEMA_BYTES, {
      message: `is over the limit of ${MAX_SCHEMA_BYTES / 1024} KiB`,
      params: { tooLarge: true },
    })
    .optional()
    .describe("A JSON Schema. The answer is JSON that matches it, or the turn fails"),
});
