import type { CallToolResult, Tool as Listing } from "@modelcontextprotocol/sdk/types.js";
import { OpalError } from "@opal/core";
import { AppError } from "./definition/errors.ts";

export interface CallContext {
  /** The `_meta` that the host sent with this call. */
  meta: Record<string, unknown>;
  /** This signal is aborted when the host cancels the call. */
  signal: AbortSignal;
  /** The name that the host gives itself. */
  host: string;
  /** Asks the user a yes-or-no question. It is undefined if the host cannot ask. */
  ask?: ((question: string) => Promise<boolean>) | undefined;
}

export interface Tool extends Listing {
  call(input: Record<string, unknown>, context: CallContext): Promise<CallToolResult>;
}

export const jsonResult = (value: unknown): CallToolResult => ({
  content: [{ type: "text", text: JSON.stringify(value) }],
});

/** Drops the fields that are null, because some models send null for every field that they mean to omit. */
export const withoutNulls = (input: Record<string, unknown>) =>
  Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));

export const listingOf = ({ call: _, ...listing }: Tool): Listing => listing;

/**
 * Calls a tool by name. A failure is returned as the JSON text `{error}`, because clients would validate structured
 * content against the tool's output schema.
 */
export async function callTool(
  tools: Tool[],
  { name, arguments: input = {} }: { name: string; arguments?: Record<string, unknown> | undefined },
  context: CallContext,
): Promise<CallToolResult> {
  try {
    const tool = tools.find((each) => each.name === name);
    if (!tool) throw new OpalError("not_found", `There is no tool called ${name}.`);
    return await tool.call(input, context);
  } catch (error) {
    return { isError: true, ...jsonResult({ error: error instanceof AppError ? error : OpalError.from(error) }) };
  }
}
