import { canonicalName, inWords, vendors } from "@opal/vendors";
import { builtInFormats } from "@opal/vendors/formats";
import { z } from "zod";

/** An agent's name as these tools spell it. They call an agent a harness. */
export const harnessOf = (agent: string) => vendors.get(agent)?.aliases?.[0] ?? agent;

const harnesses = builtInFormats.map(({ agent }) => harnessOf(agent));

export const harness = z
  .string()
  .describe(inWords(harnesses, "or"))
  .transform((name) => canonicalName(name));
export const sessionId = z.string().min(1);
