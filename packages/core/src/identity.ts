import { z } from "zod";

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

export const agentName = z
  .string()
  .normalize("NFC")
  .max(80)
  .regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*$/u, "must start with a letter or digit and hold only those and . _ -")
  .refine((name) => !UUID.test(name), "must not be a UUID")
  .refine((name) => !["human", "opal"].includes(name.toLowerCase()), "is reserved");

/** The name that this machine gives a linked machine, such as `server` in `reviewer@server`. */
export const hostName = z.string().regex(/^[a-z0-9][\w.-]{0,62}$/i, "must be 1 to 63 letters, digits or . _ -");

export const agentRef = z.string().min(1).max(256).describe("An agent's name, its UUID, or a unique prefix of either");

/** An agent is a permanent UUID with a changeable name. */
export const identity = z.object({ id: z.string(), name: z.string() });
export type Identity = z.infer<typeof identity>;

/** What an agent may do without asking, from least to most. */
export const permissionPolicy = z.enum(["read-only", "ask", "workspace", "allow"]);
export type PermissionPolicy = z.infer<typeof permissionPolicy>;
