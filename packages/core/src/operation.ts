import type { z } from "zod";
import { OpalError } from "./errors.ts";

/** One thing that Opal can do. Socket calls, HTTP routes, MCP tools and client types all derive from it. */
export interface Operation<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodType = z.ZodType> {
  name: string;
  summary: string;
  input: Input;
  output: Output;
}

export type InputOf<Op extends Operation> = z.input<Op["input"]>;
export type OutputOf<Op extends Operation> = z.output<Op["output"]>;

/** Names each operation after its key. */
export function defineOperations<Table extends Record<string, Omit<Operation, "name">>>(table: Table) {
  const named = Object.entries(table).map(([name, operation]) => [name, { name, ...operation }]);
  return Object.fromEntries(named) as { [Name in keyof Table]: Table[Name] & { name: Name } };
}

/** An operation joined to the code that performs it. `run` validates its input. */
export interface Implementation<Context> {
  operation: Operation;
  run(context: Context, input: unknown): Promise<unknown>;
}

/** Creates the `implement` function for a program whose operations all receive a `Context`. */
export function implementer<Context>() {
  return <Op extends Operation>(
    operation: Op,
    perform: (context: Context, input: z.output<Op["input"]>) => OutputOf<Op> | Promise<OutputOf<Op>>,
  ): Implementation<Context> => ({
    operation,
    run: async (context, input) => perform(context, parseInput<Op["input"]>(operation.input, input)),
  });
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const oversized = result.error.issues.some((issue) => issue.code === "custom" && issue.params?.tooLarge);
  throw new OpalError(oversized ? "too_large" : "invalid_input", describeIssues(result.error));
}

/** Rewords zod's message about a number that is out of range. Any other message is returned unchanged. */
function plainRange(message: string): string {
  const words: Record<string, string> = { ">=": "at least", ">": "more than", "<=": "at most", "<": "less than" };
  return message.replace(
    /^Too (?:small|big): expected (?:number|int) to be ([<>]=?)/,
    (_, sign) => `must be ${words[sign]} `,
  );
}

export function describeIssues({ issues }: z.ZodError): string {
  return issues
    .map((issue) => {
      // For a record's key, zod's outer issue says only "invalid", and the inner issue has the reason.
      const { message } = issue.code === "invalid_key" ? (issue.issues[0] ?? issue) : issue;
      if (!issue.path.length) return message;
      return `${issue.path.join(".")}: ${plainRange(message).replace(/^Invalid input: (expected \w+), received undefined$/, "is missing ($1)")}`;
    })
    .join("; ");
}
