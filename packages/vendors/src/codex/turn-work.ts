import type { RpcPeer } from "@opal/core";
import type { Notification, TerminalList } from "./protocol.ts";

/**
 * Knows which commands and subagents the present turn has started, and ends them. Codex leaves both running when a
 * turn is interrupted. What an earlier turn left running, such as a development server, is spared.
 */
export class TurnWork {
  readonly #peer: RpcPeer;
  /** The commands of any thread that have not exited, by the id of their item. Each promise resolves at the exit. */
  readonly #commands = new Map<string, { exited: Promise<void>; onExit(): void }>();
  #earlierCommands = new Set<string>();
  /** The threads of the subagents that began to work during this turn, each with its running turn if it has one. */
  readonly #subagents = new Map<string, string | undefined>();

  constructor(peer: RpcPeer) {
    this.#peer = peer;
  }

  /**
   * Takes note of a notification from any thread. `threadId` is the agent's own thread, and `carriesOn` says that
   * its next turn is part of the same turn of Opal's.
   */
  record({ method, params }: Notification, threadId: string | undefined, carriesOn: boolean): void {
    if (method === "turn/started" && params.threadId === threadId) {
      if (carriesOn) return;
      this.#earlierCommands = new Set(this.#commands.keys());
      this.#subagents.clear();
    } else if (method === "turn/started" && params.threadId) {
      this.#subagents.set(params.threadId, params.turn.id);
    } else if (method === "turn/completed" && params.threadId && this.#subagents.has(params.threadId)) {
      this.#subagents.set(params.threadId, undefined);
    } else if (method === "item/started" && params.item.type === "commandExecution") {
      let onExit = () => {};
      const exited = new Promise<void>((resolve) => (onExit = resolve));
      this.#commands.set(params.item.id, { exited, onExit });
    } else if (method === "item/completed") {
      this.#commands.get(params.item.id)?.onExit();
      this.#commands.delete(params.item.id);
    }
  }

  /** Resolves once the commands of the interrupted turn have exited. */
  async end(threadId: string): Promise<void> {
    const spared = this.#earlierCommands;
    // The loop also visits a subagent that another one starts meanwhile.
    for (const [subagent, turnId] of this.#subagents) {
      // The request is refused if that turn has just ended, and then there is nothing left to interrupt.
      if (turnId) await this.#peer.request("turn/interrupt", { threadId: subagent, turnId }).catch(() => {});
    }
    // A subagent that has been closed has no thread to ask, and Codex has ended its commands.
    const ofSubagents = [...this.#subagents.keys()].map((id) => this.#endCommands(id, spared).catch(() => {}));
    await Promise.all([this.#endCommands(threadId, spared), ...ofSubagents]);
  }

  async #endCommands(threadId: string, spared: Set<string>): Promise<void> {
    const { data } = await this.#peer.request<TerminalList>("thread/backgroundTerminals/list", { threadId });
    const endings = data
      .filter(({ itemId }) => !spared.has(itemId))
      .map(async ({ itemId, processId }) => {
        await this.#peer.request("thread/backgroundTerminals/terminate", { threadId, processId });
        await this.#commands.get(itemId)?.exited;
      });
    await Promise.all(endings);
  }
}
