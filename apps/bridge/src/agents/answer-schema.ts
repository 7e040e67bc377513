// Holds a turn's answer to a JSON Schema. This works alike for every provider, because it needs only prompts.
import { runInNewContext } from "node:vm";
import type { TurnOutcome } from "@opal/agent-client";
import { addUsage, clip, type EventData, OpalError, type Usage } from "@opal/core";
import type { ErrorObject, ValidateFunction } from "ajv";
import { failure } from "./outcomes.ts";

type Schema = Record<string, unknown>;

/** The first answer, and two corrections. */
const MAX_ATTEMPTS = 3;
const MAX_FAULTS_SHOWN = 10;
/** A schema's `pattern` can take exponential time, during which the bridge would answer nobody. */
const VALIDATION_LIMIT_MS = 2000;
const ONLY_JSON = "Your final message must be one JSON value and nothing else, without a code fence or an explanation.";

export const withSchemaRequest = (text: string, schema: Schema) =>
  `${text}\n\n[Opal] A program will read your answer. ${ONLY_JSON} It must match this JSON Schema:\n${JSON.stringify(schema)}`;

/** Throws if the schema is not valid. `$schema` is removed, because Ajv knows only one spelling of each dialect. */
export async function compileSchema({ $schema, ...schema }: Schema): Promise<ValidateFunction> {
  const { validatorFor } = await import("./schema-dialects.ts");
  try {
    // With `$async`, Ajv would return a promise, which would pass for a match.
    return validatorFor(String($schema)).compile({ ...schema, $async: false });
  } catch (cause) {
    throw new OpalError("invalid_input", `The schema is not a valid JSON Schema: ${OpalError.from(cause).message}`);
  }
}

/** Finds the JSON in an answer: all of it, or else its last code block, which models add even when told not to. */
function jsonIn(answer: string): { text: string; value: unknown } | undefined {
  const lastBlock = answer.split(/^[ \t]*```.*$/m).at(-2);
  for (const candidate of [answer, lastBlock ?? ""]) {
    try {
      const value = JSON.parse(candidate.trim());
      // The text is put on one line. It is not made again from the value, which would round large numbers.
      return {
        value,
        text: candidate
          .split(/[\r\n]/)
          .map((line) => line.trim())
          .join(""),
      };
    } catch {}
  }
  return undefined;
}

function describeFault({ instancePath, message, params }: ErrorObject): string {
  const detail = params.additionalProperty ?? params.allowedValues;
  return clip(`${instancePath || "the value"} ${message}${detail ? ` (${JSON.stringify(detail)})` : ""}`, 300);
}

/** Either the turn is over, or the agent gets `correction` as a further prompt in the same turn. */
type Verdict = { outcome: TurnOutcome } | { correction: string; retry: EventData<"turn/retry"> };

/** Follows one turn through its attempts at an answer. */
export class AnswerCheck {
  readonly #validate: ValidateFunction;
  #attempt = 1;
  /** The tokens of the rejected attempts that no outcome includes yet. */
  #earlierUsage: Usage | undefined;

  constructor(validate: ValidateFunction) {
    this.#validate = validate;
  }

  /** Judges how an attempt has ended. Without `mayRetry`, a mismatch fails the turn at once. */
  judge(latest: TurnOutcome, mayRetry: boolean): Verdict {
    const usage = this.#earlierUsage ? addUsage(this.#earlierUsage, latest.data.usage) : latest.data.usage;
    this.#earlierUsage = undefined;
    if (latest.type === "turn/error") return { outcome: { ...latest, data: { ...latest.data, usage } } };
    if (latest.data.stopReason !== "completed") return { outcome: { ...latest, data: { ...latest.data, usage } } };
    const json = jsonIn(latest.data.answer);
    const faults = json ? this.#faultsOf(json.value) : "it is not JSON";
    if (json && !faults) return { outcome: { ...latest, data: { ...latest.data, answer: json.text, usage } } };
    const reason = `The answer does not match the schema: ${faults}.`;
    if (!mayRetry || this.#attempt === MAX_ATTEMPTS) {
      const hint = `Its last answer, at attempt ${this.#attempt}, was ${JSON.stringify(clip(latest.data.answer, 500))}.`;
      return { outcome: failure(new OpalError("agent_failed", reason, { hint }), usage) };
    }
    this.#earlierUsage = usage;
    return {
      correction: `[Opal] ${reason} Do not repeat your work, but answer again. ${ONLY_JSON}`,
      retry: { reason, attempt: ++this.#attempt, maxAttempts: MAX_ATTEMPTS },
    };
  }

  #faultsOf(value: unknown): string | undefined {
    const validate = this.#validate;
    try {
      if (runInNewContext("validate(value)", { validate, value }, { timeout: VALIDATION_LIMIT_MS })) return undefined;
    } catch (error) {
      return `it could not be checked (${(error as Error).message})`;
    }
    return (validate.errors ?? []).slice(0, MAX_FAULTS_SHOWN).map(describeFault).join("; ");
  }
}
