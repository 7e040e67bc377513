import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { EventBody, OpalEvent } from "@opal/core";
import type { Database } from "../database.ts";
import { Retention } from "./retention.ts";

const RETRY_MS = 1000;

interface LogOwner {
  key: number;
  id: string;
}

interface Entry {
  owner: LogOwner;
  body: EventBody;
  turnId: string | undefined;
  /** Makes the changes that are stored with the event. If it returns false, the event is dropped. */
  alongside: (() => unknown) | undefined;
}

interface StoredEvent {
  seq: number;
  /** The whole event, ready to send. */
  json: string;
}

/** One ordered log for each agent. A reader sees an event only once it is on disk. */
export class EventLog {
  readonly #db: Database;
  readonly #now: () => number;
  readonly #retention: Retention;
  readonly #growth = new EventEmitter().setMaxListeners(0);
  #pending: Entry[] = [];
  #stored: Promise<void> = Promise.resolve();

  /** `retained` is how many of each log's latest events are kept. */
  constructor(db: Database, now: () => number, retained: () => number) {
    this.#retention = new Retention(db, now, retained);
    this.#db = db;
    this.#now = now;
  }

  /** Resolves once the event is on disk. `alongside` makes the changes that must be stored with it. */
  append(owner: LogOwner, body: EventBody, turnId?: string, alongside?: () => unknown): Promise<void> {
    if (this.#pending.push({ owner, body, turnId, alongside }) === 1) this.#stored = this.#store();
    return this.#stored;
  }

  /** Appends the event only if `change`, which runs in the same commit, returns true. Resolves with whether it did. */
  async appendIf(change: () => boolean, owner: LogOwner, body: EventBody, turnId?: string): Promise<boolean> {
    let made = false;
    await this.append(owner, body, turnId, () => (made = change()));
    return made;
  }

  /** Resolves once all that was appended is on disk. */
  flushed(): Promise<void> {
    return this.#stored;
  }

  /**
   * Returns up to `limit` events after `cursor`. It stops after the event that takes the total length over `maxLength`.
   */
  read(key: number, cursor: number, limit: number, maxLength = Infinity): OpalEvent[] {
    return this.readJson(key, cursor, limit, maxLength).map(({ json }) => JSON.parse(json));
  }

  /** Reads events as `read` does, but leaves them as JSON for a reader that only passes them on. */
  readJson(key: number, cursor: number, limit: number, maxLength: number): StoredEvent[] {
    const events: StoredEvent[] = [];
    let length = 0;
    const sql = "SELECT seq, json FROM events WHERE agent_key = ? AND seq > ? ORDER BY seq LIMIT ?";
    for (const event of this.#db.iterate<StoredEvent>(sql, key, cursor, limit)) {
      events.push(event);
      length += event.json.length;
      if (length > maxLength) break;
    }
    return events;
  }

  /** The cursor that precedes the oldest event kept. */
  firstCursor(key: number): number {
    return (this.#db.get<{ seq: number }>("SELECT min(seq) AS seq FROM events WHERE agent_key = ?", key)?.seq ?? 1) - 1;
  }

  /** Keeps the events after `cursor` from being deleted, until the returned function is called. */
  hold(key: number, cursor: number): () => void {
    return this.#retention.hold(key, cursor);
  }

  /**
   * Moves a polling reader's hold to its new cursor. Such a reader is known only by its cursor, so the hold expires.
   */
  passHold(key: number, from: number, to: number): void {
    this.#retention.pass(key, from, to);
  }

  lastSeq(key: number): number {
    return this.#db.get<{ seq: number }>("SELECT max(seq) AS seq FROM events WHERE agent_key = ?", key)?.seq ?? 0;
  }

  /** Calls the listener whenever the log grows, until the returned function is called. */
  watch(key: number, listener: () => void): () => void {
    this.#growth.on(String(key), listener);
    return () => this.#growth.off(String(key), listener);
  }

  /** Calls the listeners although there is no new event, so that they check the agent's state again. */
  wake(key: number): void {
    this.#growth.emit(String(key));
  }

  /**
   * Stores the pending events in order, and retries while the disk is full. An event has already happened, so it cannot
   * be refused.
   */
  async #store(): Promise<void> {
    for (;;) {
      let batch: Entry[] = [];
      try {
        const grown = await this.#db.write(() => {
          [batch, this.#pending] = [this.#pending, []];
          return this.#insert(batch);
        });
        for (const key of grown) this.wake(key);
        return;
      } catch (error) {
        console.error(error);
        this.#pending = [...batch, ...this.#pending];
        await sleep(RETRY_MS);
      }
    }
  }

  #insert(batch: Entry[]): Iterable<number> {
    const lastSeqs = new Map<number, number>();
    const at = new Date(this.#now()).toISOString();
    for (const { owner, body, turnId, alongside } of batch) {
      if (alongside?.() === false) continue;
      const seq = (lastSeqs.get(owner.key) ?? this.lastSeq(owner.key)) + 1;
      lastSeqs.set(owner.key, seq);
      const json = JSON.stringify({ seq, at, agentId: owner.id, turnId, type: body.type, data: body.data });
      this.#db.run("INSERT INTO events (agent_key, seq, json) VALUES (?, ?, ?)", owner.key, seq, json);
      this.#retention.grew(owner.key, seq);
    }
    return lastSeqs.keys();
  }
}
