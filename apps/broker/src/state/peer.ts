import type { Notice } from "@opal/client";
import { type Env, OpalError } from "@opal/core";
import type { AgentRecord, BrokerStore } from "@opal/store";

/** One client's connection. The caller's identity comes from the connection alone, never from a request. */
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
  /** The file of the caller's session, if the caller is on a linked host and sent one with the call. */
  snapshot: string | undefined;
  /** The fingerprints of the repository that the caller is in, if the caller is the human of a linked host. */
  marks: string[] | undefined;
  readonly #agents: BrokerStore["agents"];
  #agentId: string | undefined;
  #known: { edition: number; agent: AgentRecord | undefined } | undefined;

  constructor(store: BrokerStore, closed: AbortSignal, notify: (notice: Notice) => void) {
    this.#agents = store.agents;
    this.closed = closed;
    this.notify = notify;
  }

  /** The caller's current record. It is read again after any change, because a connection may outlast a rename. */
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

  /** Throws unless the caller is the human. `action` completes the sentence "Only the human can". */
  requireHuman(action: string): void {
    if (this.caller.kind === "human") return;
    throw new OpalError("forbidden", `Only the human can ${action}.`, {
      hint: "Ask them to run it in a terminal of their own.",
    });
  }

  identify(agentId: string): void {
    if (this.#agentId) throw new OpalError("conflict", "This connection has an identity already.");
    this.#agentId = agentId;
    this.#known = undefined;
  }
}
