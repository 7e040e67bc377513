import { type Prompt, recogniseImages } from "@opal/client";
import type { TurnExtras } from "@opal/store";
import { compileSchema } from "./answer-schema.ts";

/** Checks a prompt's timeout, images and schema, and returns them in the form that is stored with its turn. */
export async function prepareExtras(
  { timeoutSeconds: seconds, images, schema }: Pick<Prompt, "timeoutSeconds" | "images" | "schema">,
  now: number,
): Promise<TurnExtras | undefined> {
  if (!seconds && !images?.length && !schema) return undefined;
  if (schema) await compileSchema(schema);
  const decoded = images?.map(({ base64 }, index) => ({
    name: `images.${index}`,
    bytes: Buffer.from(base64, "base64"),
  }));
  return {
    timeout: seconds ? { seconds, at: now + seconds * 1000 } : undefined,
    images: decoded?.length ? recogniseImages(decoded) : undefined,
    schema,
  };
}
