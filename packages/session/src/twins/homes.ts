import type { Env } from "@opal/core";
import type { SessionFormat } from "../format.ts";

/** The variables that select an agent's home. A variable that must be unset is null. */
export type HomeVariables = Record<string, string | null>;

/** Notes which variables a format reads to find its home. Only those are stored, since others may hold secrets. */
function homeVariablesOf(format: SessionFormat, env: Env): HomeVariables {
  const read: HomeVariables = {};
  const get = (_: Env, name: string | symbol) => {
    if (typeof name !== "string") return undefined;
    read[name] = env[name] ?? null;
    return env[name];
  };
  format.home(new Proxy<Env>({}, { get }));
  return read;
}

/**
 * The homes that one request knows of. A user with two accounts at one vendor has two homes for one format, and each
 * session must be read with the environment of the home that holds it. A request writes only to its own homes.
 */
export class Homes {
  readonly #own: Env;
  readonly #others: Env[];
  readonly #learnt = new Set<string>();

  constructor(own: Env, others: readonly Env[] = []) {
    this.#own = own;
    this.#others = [...others];
  }

  /** Adds a home that an earlier request recorded. */
  learn(variables: HomeVariables): void {
    const key = JSON.stringify(variables);
    if (this.#learnt.has(key)) return;
    this.#learnt.add(key);
    const values = Object.entries(variables).map(([name, value]) => [name, value ?? undefined]);
    this.#others.push({ ...this.#own, ...Object.fromEntries(values) });
  }

  /** The environment in which to read a session. A file outside every known home is read in the request's own. */
  envOf(format: SessionFormat, path: string): Env {
    return (this.#others.length ? this.#holding(format, path) : undefined) ?? this.#own;
  }

  placeOf(format: SessionFormat, path: string): "own" | "other" | "outside" {
    const env = this.#holding(format, path);
    if (!env) return "outside";
    return env === this.#own ? "own" : "other";
  }

  /** What to record with a session, so that a later request finds its home. With only one home there is no need. */
  variablesOf(format: SessionFormat, path: string): HomeVariables | undefined {
    const env = this.#others.length ? this.#holding(format, path) : undefined;
    return env && homeVariablesOf(format, env);
  }

  /** One home may lie inside another, so the innermost counts. */
  #holding(format: SessionFormat, path: string): Env | undefined {
    let innermost: { env: Env; home: string } | undefined;
    for (const env of [this.#own, ...this.#others]) {
      const home = format.home(env);
      if (path.startsWith(`${home}/`) && home.length > (innermost?.home.length ?? -1)) innermost = { env, home };
    }
    return innermost?.env;
  }
}
