import { absolutePath } from "@opal/core";
import { z } from "zod";

const scope = z.enum(["default", "shared", "user", "conversation", "explicit"]);
const policy = z.enum(["explicit", "user-home", "agent-home", "auto"]);
const id = z.string().min(1).max(1024).optional();
const withoutNul = (text: string) => !text.includes("\0");
const path = absolutePath.refine(withoutNul, "holds a NUL character");

/** The start settings that say where an agent keeps its state, and what it is given to log in with. */
export const homeSettings = z.strictObject({
  home: z
    .strictObject({
      scope: scope.optional().describe("Without it, the narrowest one that the other fields name"),
      path: path.optional().describe("An explicit home. It overrides the scope"),
      userId: id,
      conversationId: id.describe("Without it, the agent is a conversation of its own"),
      projectId: id,
    })
    .optional(),
  credentials: policy.optional().describe("Where more variables and a stored login come from; `explicit` by default"),
  env: z
    .record(
      z.string().regex(/^[A-Za-z_]\w*$/, "is not a valid variable name"),
      z.string().max(65_536).refine(withoutNul, "holds a NUL character"),
    )
    .optional()
    .describe("Variables for the agent. Their values are never shown"),
  cdpEndpoint: z
    .url({ protocol: /^(http|ws)s?$/ })
    .optional()
    .describe("A browser's debugging address, for Playwright MCP in a conversation's home"),
  program: path.optional().describe("The vendor's program, in place of the one that Opal would find"),
});

export const homeDescription = z.object({
  scope,
  path: z.string().optional().describe("Absent for a provider whose home Opal does not know"),
  browserTools: z.boolean().describe("Playwright MCP is bound to the agent's `cdpEndpoint`"),
});
export type HomeDescription = z.infer<typeof homeDescription>;

const names = z.array(z.string());

export const credentialsDescription = z.object({
  policy,
  injectedKeys: names.describe("The names of the variables that the agent was given"),
  sources: z.array(
    z.object({
      source: z.enum(["env", "agent-home", "user-home"]),
      path: z.string().optional(),
      exists: z.boolean(),
      keys: names,
      injectedKeys: names,
    }),
  ),
});
export type CredentialsDescription = z.infer<typeof credentialsDescription>;
