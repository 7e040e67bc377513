import { isAbsolute } from "node:path";
import { z } from "zod";

/**
 * The id that a caller gives a change, so that it can retry safely. Repeating the id with the same content returns the
 * first outcome, and repeating it with other content fails with `id_conflict`.
 */
export const replayId = z
  .string()
  .regex(/^[\w.:@/+=-]{1,256}$/, "must be 1 to 256 letters, digits or . _ - : @ / + =")
  .describe("Your own id for this call; repeating the call with it has no second effect");

export function boundedText(maxBytes: number) {
  return z
    .string()
    .refine((text) => Buffer.byteLength(text) <= maxBytes, {
      message: `is over the limit of ${maxBytes / 1024} KiB`,
      params: { tooLarge: true },
      abort: true,
    })
    .refine((text) => text.trim() !== "", "is blank")
    .overwrite((text) => text.toWellFormed());
}

export const absolutePath = z.string().max(4096).refine(isAbsolute, "must be an absolute path");
