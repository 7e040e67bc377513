import type { EventEmitter } from "node:events";
import type { Notice } from "@opal/client";
import { type Config, type Env, implementer, OpalError } from "@opal/core";
import type { AgentRecord, BrokerStore } from "@opal/store";
import type { Presence } from "./directory/presence.ts";
import type { Answers } from "./mail/answers.ts";
import type { Breaker } from "./mail/breaker.ts";
import type { Alarms } from "./timing/alarms.ts";

/** One client's connection, which is all that says who is calling. */
export class Peer {
  readonly closed: AbortSignal;
  readonly notify: (notice: Notice) => void;
  greeted = false;
  /** The folder that the calling process is in. */
  cwd: string | undefined;
  /** The calling process's variables, if it has shared them for its tasks. */
  shared: { env: Env; mcpServer: boolean } | undefined;
  /** The label of the caller's subagent that is speaking for it. */
  subagent: string | undefined;
  /** For a caller on a linked host: the file of its session, if that came with the call. */
  snapshot: string | undefined;
  readonly #agents: BrokerStore["agents"];
  #agentId: string | undefined;
  #known: { edition: number; agent: AgentRecord | undefined } | undefined;

  constructor(store: BrokerStore, closed: AbortSignal, notify: (notice: Notice) => void) {
    this.#agents = store.agents;
    this.closed = closed;
    this.notify = notify;
  }

  /** As it is now: a connection may outlast a rename. */
  get caller(): AgentRecord {
    if (this.#known?.edition !== this.#agents.edition) {
      this.#known = {
        edition: this.#agents.edition,
        agent: this.#agentId ? this.#agents.byId(this.#agentId) : undefined,
      };
    }
    if (this.#known.agent) return this.#known.agent;
    throw new OpalError("identity_unknown", "This connection has no identity.", {
      hint: "Give evidence in `hello`, or `attach` an agent.",
    });
  }

  get isIdentified(): boolean {
    return this.#agentId !== undefined;
  }

  /** `deed` completes "Only the human can". */
  requireHuman(deed: string): void {
    if (this.caller.kind === "human") return;
    throw new OpalError("forbidden", `Only the human can ${deed}.`, {
      hint: "Ask them to run it in a terminal of their own.",
    });
  }

  identify(agentId: string): void {
    if (this.#agentId) throw new OpalError("conflict", "This connection has an identity already.");
    this.#agentId = agentId;
    this.#known = undefined;
  }
}

/** Something that an agent did, as its host or its hooks report it. */
export type Activity = {
  agentId: string;
  turnId?: string | undefined;
  /** The mail that started the turn. */
  seqs?: number[] | undefined;
} & (
  | { type: "turn_started"; text: string }
  | { type: "turn_ended"; text: string }
  | { type: "permission_requested"; text: string }
  | { type: "file_written"; path: string }
);

export interface Broker {
  home: string;
  store: BrokerStore;
  now(): number;
  /** `config.toml` as it is now. */
  config(): Config;
  presence: Presence;
  answers: Answers;
  breaker: Breaker;
  alarms: Alarms;
  signals: EventEmitter<{
    /** The agent may have mail to be woken for. */
    mail: [agentId: string];
    /** Mail for the agent is being stored. A write that is asked for now shares its commit. */
    posting: [agentId: string];
    /** A task has changed. */
    tasks: [];
    /** Linked hosts are to be told of a change that no agent's record shows. */
    directory: [];
    /** A linked host has told who its agents are. */
    roster: [];
    activity: [Activity];
  }>;
}

export const implement = implementer<Broker & { peer: Peer }>();
