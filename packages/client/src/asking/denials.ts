import { clip, type EventData, type OpalEvent } from "@opal/core";

const MAX_LISTED = 50;
const MAX_TEXT_LENGTH = 1000;
const MAX_INPUT_LENGTH = 4000;

export interface DeniedCall {
  tool: string;
  input: unknown;
}

/** Shortens a call's input, which can contain a whole file. */
function shortInput({ input, title, paths }: EventData<"permission/request">): unknown {
  const json = JSON.stringify(input ?? { title, paths }, (_key, value) =>
    typeof value === "string" ? clip(value, MAX_TEXT_LENGTH) : value,
  );
  return json.length > MAX_INPUT_LENGTH ? clip(json, MAX_INPUT_LENGTH) : JSON.parse(json);
}

/** Collects from an agent's events the calls that a policy, a person or a deadline denied. */
export class Denials {
  readonly calls: DeniedCall[] = [];
  readonly #requests = new Map<string, EventData<"permission/request">>();
  #count = 0;

  observe({ type, data }: OpalEvent): void {
    if (type === "permission/request") this.#requests.set(data.requestId, data);
    if (type !== "permission/result") return;
    const request = this.#requests.get(data.requestId);
    this.#requests.delete(data.requestId);
    // A request that the agent withdrew does not count as denied.
    if (request && data.decision === "deny" && data.by !== "withdrawal" && ++this.#count <= MAX_LISTED)
      this.calls.push({ tool: clip(request.name, 200), input: shortInput(request) });
  }

  /** Says so if `calls` is not complete. */
  get warnings(): string[] {
    if (this.#count <= MAX_LISTED) return [];
    return [`${this.#count} of its calls were denied. Only the first ${MAX_LISTED} are listed.`];
  }
}
