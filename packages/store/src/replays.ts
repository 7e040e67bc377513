import { createHash } from "node:crypto";
import { OpalError } from "@opal/core";
import type { Database } from "./database.ts";

/** Identifies one call. Callers choose their own ids, so an id is unique only within a `scope` and an operation. */
interface ReplayKey {
  scope: string;
  operation: string;
  id: string | undefined;
}

const fingerprintOf = (content: unknown) => createHash("sha256").update(JSON.stringify(content)).digest();

/**
 * Makes retries safe. Repeating an id with the same content returns the first outcome, and repeating it with other
 * content fails.
 */
export class Replays {
  readonly #db: Database;
  readonly #now: () => number;

  constructor(db: Database, now: () => number) {
    this.#db = db;
    this.#now = now;
  }

  /** Returns the outcome of this call, if it was made before. */
  find<Outcome>({ scope, operation, id }: ReplayKey, content: unknown): Outcome | undefined {
    if (id === undefined) return undefined;
    const first = this.#db.get<{ fingerprint: Uint8Array; outcome: string }>(
      "SELECT fingerprint, outcome FROM replays WHERE scope = ? AND operation = ? AND id = ?",
      scope,
      operation,
      id,
    );
    if (!first) return undefined;
    if (fingerprintOf(content).equals(first.fingerprint)) return JSON.parse(first.outcome);
    throw new OpalError("id_conflict", `The id ${id} was already used with other content.`, {
      hint: "The first call still applies. Give this call a new id.",
    });
  }

  /** Forgets one call, so that its id can be used again. Call it inside a write. */
  forget({ scope, operation, id }: ReplayKey): void {
    this.#db.run("DELETE FROM replays WHERE scope = ? AND operation = ? AND id = ?", scope, operation, id);
  }

  /** Forgets the calls made before `time`, so that their ids can be used again. Call it inside a write. */
  forgetBefore(time: number): void {
    this.#db.run("DELETE FROM replays WHERE created_at < ?", time);
  }

  /** Performs the call unless it was made before. A call that throws is not remembered. Call it inside a write. */
  once<Outcome extends object>(key: ReplayKey, content: unknown, perform: () => Outcome): Outcome {
    const first = this.find<Outcome>(key, content);
    if (first) return first;
    const outcome = perform();
    if (key.id === undefined) return outcome;
    this.#db.run(
      "INSERT INTO replays (scope, operation, id, fingerprint, outcome, created_at) VALUES (?, ?, ?, ?, ?, ?)",
      key.scope,
      key.operation,
      key.id,
      fingerprintOf(content),
      JSON.stringify(outcome),
      this.#now(),
    );
    return outcome;
  }
}
