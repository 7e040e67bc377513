import { parseInput } from "@opal/core";
import { z } from "zod";
import { type CallContext, jsonResult, type Tool, withoutNulls } from "./tool.ts";

interface PlainTool<Input extends z.ZodObject> {
  name: string;
  description: string;
  /** Tells a host whether to ask the user first. The effect `acts` means that the tool may do anything. */
  effect: "reads" | "writes" | "acts";
  input: Input;
  run(input: z.output<Input>, context: CallContext): Promise<unknown>;
}

/** Makes a tool for a single operation. */
export function plainTool<Input extends z.ZodObject>({
  name,
  description,
  effect,
  input,
  run,
}: PlainTool<Input>): Tool {
  const { properties = {}, required } = z.toJSONSchema(input, { io: "input" });
  return {
    name,
    description,
    annotations: {
      readOnlyHint: effect === "reads",
      destructiveHint: effect === "acts",
      openWorldHint: effect === "acts",
    },
    inputSchema: { type: "object", properties: properties as Record<string, object>, ...(required && { required }) },
    call: async (given, context) => jsonResult(await run(parseInput(input, withoutNulls(given)), context)),
  };
}
