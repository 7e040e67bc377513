import { bridgeOperations, type Route } from "@opal/client";
import { OpalError } from "@opal/core";
import { implement, type RequestContext } from "../agents/request-context.ts";
import type { AgentGrant, Tokens } from "./tokens.ts";

export const createToken = (tokens: Tokens) =>
  implement(bridgeOperations.createToken, ({ roster, now }, { agent, ttlSeconds }) => {
    const { id: agentId, name, createdAt, closedAt } = roster.find(agent).record;
    if (closedAt) throw new OpalError("conflict", `${name} is closed.`, { hint: "Start it again first." });
    const expiresAt = now() + ttlSeconds * 1000;
    return {
      token: tokens.mint({ agentId, createdAt, expiresAt }),
      agentId,
      expiresAt: new Date(expiresAt).toISOString(),
    };
  });

/** Throws unless the grant is still valid and covers this route for the agent that `ref` names. */
export function checkGrant(
  { roster, now }: Pick<RequestContext, "roster" | "now">,
  { agentId, createdAt, expiresAt }: AgentGrant,
  route: Route | undefined,
  ref: string | undefined,
): void {
  if (now() >= expiresAt) throw new OpalError("unauthorized", "The token has expired.", { hint: "Get a new one." });
  const own = roster.list().find(({ record }) => record.id === agentId && record.createdAt === createdAt);
  if (!own) throw new OpalError("unauthorized", "The token's agent is closed.");
  // Do not look `ref` up in the roster, because the errors would reveal which other agents exist.
  if (route?.agentToken && (ref === own.id || ref?.normalize("NFC") === own.name)) return;
  throw new OpalError("forbidden", `This token only drives ${own.name}.`, {
    hint: "Name the agent by its id or its whole name. Starting, listing and making tokens need the main token.",
  });
}
