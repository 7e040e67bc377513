import type { EventBody, EventData } from "@opal/core";
import type { Database } from "../database.ts";

type Outcome = EventBody<"turn/end" | "turn/error">;

export interface TurnRecord {
  id: string;
  start: EventData<"turn/start">;
  /** The broker's numbers of the messages that the turn delivers. */
  mail: number[] | null;
  outcome: Outcome | null;
}

/** An `ended` turn is one whose outcome the broker has yet to learn. */
type State = "queued" | "running" | "ended";

/**
 * The turns that are queued, running, or not yet reported to the broker. Finished turns remain only in the event log.
 */
export class Turns {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  add(agentKey: number, state: State, { id, start, mail }: Omit<TurnRecord, "outcome">): void {
    this.#db.run(
      "INSERT INTO turns (id, agent_key, state, start, mail) VALUES (?, ?, ?, ?, ?)",
      id,
      agentKey,
      state,
      JSON.stringify(start),
      mail && JSON.stringify(mail),
    );
  }

  /** Returns the records, oldest first. */
  inState(agentKey: number, state: State, limit = -1): TurnRecord[] {
    return this.#db
      .all<Record<keyof TurnRecord, string>>(
        "SELECT id, start, mail, outcome FROM turns WHERE agent_key = ? AND state = ? ORDER BY seq LIMIT ?",
        agentKey,
        state,
        limit,
      )
      .map(({ id, start, mail, outcome }) => ({
        id,
        start: JSON.parse(start),
        mail: JSON.parse(mail),
        outcome: JSON.parse(outcome),
      }));
  }

  count(agentKey: number, state: State): number {
    return (
      this.#db.get<{ n: number }>("SELECT count(*) AS n FROM turns WHERE agent_key = ? AND state = ?", agentKey, state)
        ?.n ?? 0
    );
  }

  /** Takes a turn off the queue. Returns false if it was not there, so that only one caller ever ends it. */
  begin(id: string, agentKey: number): boolean {
    const sql = "UPDATE turns SET state = 'running' WHERE id = ? AND agent_key = ? AND state = 'queued'";
    return this.#db.run(sql, id, agentKey).changes === 1;
  }

  end(id: string, outcome: Outcome): void {
    this.#db.run("DELETE FROM turns WHERE id = ? AND mail IS NULL", id);
    this.#db.run("UPDATE turns SET state = 'ended', outcome = ? WHERE id = ?", JSON.stringify(outcome), id);
  }

  remove(id: string): void {
    this.#db.run("DELETE FROM turns WHERE id = ?", id);
  }
}
