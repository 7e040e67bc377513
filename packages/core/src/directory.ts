import { OpalError } from "./errors.ts";
import type { Identity } from "./identity.ts";

/** The reserved identity of a process that runs under no agent. */
export const HUMAN: Identity = { id: "00000000-0000-0000-0000-000000000000", name: "human" };

/** The sender of Opal's own notices. */
export const SYSTEM: Identity = { id: "00000000-0000-0000-0000-000000000001", name: "opal" };

/** The shortest prefix that may name an agent's id. A shorter prefix could match an id by chance. */
const MIN_ID_PREFIX = 4;

/** Finds the agent that `ref` names: by UUID, by name, or else by a unique prefix of either. */
export function findAgent<Agent extends Identity>(agents: Agent[], ref: string, hint: string): Agent {
  const wanted = ref.normalize("NFC");
  const exact = agents.find(({ id, name }) => id === wanted || name === wanted);
  const [match, ...others] = exact
    ? [exact]
    : agents.filter(
        ({ id, name }) => (wanted.length >= MIN_ID_PREFIX && id.startsWith(wanted)) || name.startsWith(wanted),
      );
  if (!match) throw new OpalError("not_found", `No agent is called ${JSON.stringify(ref)}.`, { hint });
  if (others.length) {
    const names = [match, ...others].slice(0, 10).map(({ name }) => name);
    throw new OpalError("ambiguous", `${JSON.stringify(ref)} fits several agents: ${names.join(", ")}.`, {
      hint: "Give the whole name.",
    });
  }
  return match;
}
