// When a provider meets a usage limit, the next provider in the agent's fallback list finishes the turn.
import type { TurnOutcome } from "@opal/agent-client";
import type { AgentSettings } from "@opal/client";
import { addUsage, OpalError, quoted } from "@opal/core";
import type { Bridge } from "../context.ts";
import { providerOf } from "../homes/places.ts";
import type { ActiveTurn } from "./active-turn.ts";
import { failure, interruption } from "./outcomes.ts";

const TAKE_OVER =
  "[Opal] The agent before you met a usage limit in mid-turn. What the history shows as done is done: do not repeat it. Finish the last request.";

/** A usage limit that ended one provider's part of a turn. */
interface Limit {
  provider: string;
  message: string;
  /** Whether the limit was inferred from the agent's silence. Otherwise the agent reported it. */
  stalled: boolean;
}

/** The decision that another provider finishes the turn. */
interface Handover {
  limit: Limit;
  to: string;
}

/** What a handover needs to do with the turn. The turn keeps its id throughout. */
interface TurnControls {
  /** Marks the turn as running, with the silence limits of the agent's present provider. */
  activate(): ActiveTurn;
  /** Moves the agent to the provider, and resolves with whether that provider received the history. */
  switchTo(provider: string, reason: string): Promise<boolean>;
  prompt(text: string): Promise<unknown>;
  finish(outcome: TurnOutcome): Promise<void>;
}

/** Follows one turn through the providers that work on it. */
export class Fallback {
  readonly turnId: string;
  readonly #prompt: string;
  readonly #handovers: Handover[] = [];
  /** The tokens that the earlier providers used in this turn. */
  #earlierUsage: TurnOutcome["data"]["usage"] | undefined;

  constructor(turnId: string, prompt: string) {
    this.turnId = turnId;
    this.#prompt = prompt;
  }

  hasTried(provider: string): boolean {
    return this.#handovers.some(({ limit, to }) => provider === limit.provider || provider === to);
  }

  /** Adds the tokens that the earlier providers used to the latest provider's outcome. */
  withEarlierUsage(outcome: TurnOutcome): TurnOutcome {
    if (!this.#earlierUsage) return outcome;
    const usage = addUsage(this.#earlierUsage, outcome.data.usage);
    return { ...outcome, data: { ...outcome.data, usage } } as TurnOutcome;
  }

  /**
   * Records and returns a handover if the outcome is a usage limit and a provider is left. Otherwise the turn is over.
   * The outcome must come from `withEarlierUsage`.
   */
  planHandover(settings: AgentSettings, outcome: TurnOutcome, stalled: boolean): Handover | undefined {
    if (outcome.type !== "turn/error" || outcome.data.error.code !== "usage_limit") return undefined;
    const to = nextProvider(settings, this);
    if (!to) return undefined;
    const handover = { limit: { provider: settings.provider, message: outcome.data.error.message, stalled }, to };
    this.#handovers.push(handover);
    this.#earlierUsage = outcome.data.usage;
    return handover;
  }

  /** Switches the agent to the next provider, and asks that provider to finish the turn. */
  async handOver({ limit, to }: Handover, turn: TurnControls): Promise<void> {
    const switching = turn.activate();
    try {
      const hasHistory = await turn.switchTo(to, limit.message);
      if (switching.stopping) return await turn.finish(interruption());
      // The turn is activated again, because the new provider may have other silence limits.
      switching.end(interruption());
      turn.activate();
      // An agent that is stopped before its first word does not store the prompt, so the history may lack it.
      const reminder = limit.stalled ? `\nThe request was:\n${quoted(this.#prompt)}` : "";
      await turn.prompt(hasHistory ? TAKE_OVER + reminder : this.#prompt);
    } catch (error) {
      const message = `${limit.message} Then ${to} could not take over: ${OpalError.from(error).message}`;
      await turn.finish(failure(new OpalError("usage_limit", message)));
    }
  }
}

function nextProvider({ provider, fallback = [] }: AgentSettings, turn: Fallback | undefined): string | undefined {
  return fallback.find((candidate) => candidate !== provider && !turn?.hasTried(candidate));
}

/**
 * Some vendors keep retrying under a rate limit instead of failing. If such a vendor has a fallback left, this returns
 * the seconds without progress that count as a limit.
 */
export function stallSeconds(bridge: Bridge, settings: AgentSettings, turn: Fallback | undefined): number | undefined {
  const mayStall = nextProvider(settings, turn) && providerOf(bridge, settings.provider).vendor?.retriesSilently;
  return mayStall ? bridge.limits().fallback_silence_seconds : undefined;
}
