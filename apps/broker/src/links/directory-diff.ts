import type { AgentRecord } from "@opal/store";
import type { Broker } from "../context.ts";
import { loadFingerprints } from "../directory/repositories.ts";
import type { Entry, Item } from "./protocol.ts";
import { toLinkEntry } from "./remote-agents.ts";

const MAX_ENTRIES = 200;

const isOwn = ({ kind }: AgentRecord) => kind === "resident" || kind === "terminal";

/**
 * Works out which changes of this broker's directory one linked host has not been sent yet. It assumes that every item
 * that it returns is delivered.
 */
export class DirectoryDiff {
  readonly #broker: Broker;
  readonly #hostId: string;
  readonly #entries = new Map<string, string>();
  readonly #lists = { roster: "", stakes: "" };
  #edition: number | undefined;
  #ids: string[] | undefined;

  constructor(broker: Broker, hostId: string) {
    this.#broker = broker;
    this.#hostId = hostId;
  }

  /** Makes the next `opening` compare everything again, even if no agent's record has changed. */
  readonly review = (): void => {
    this.#edition = undefined;
  };

  /** Loads the fingerprints that `opening` will report, including those of agents that attach while git runs. */
  async prepare(): Promise<void> {
    const { agents } = this.#broker.store;
    const loaded = new Set<string>();
    while (this.#edition !== agents.edition) {
      const projects = agents
        .list()
        .flatMap((agent) => (isOwn(agent) && !loaded.has(agent.project) ? agent.project : []));
      const loading = loadFingerprints(projects);
      if (!loading) return;
      await loading;
      for (const project of projects) loaded.add(project);
    }
  }

  /** Returns the items to send ahead of a batch of mail. `senders` may have been closed since they wrote. */
  opening(senders: string[]): Item[] {
    const { agents, remoteMemberships } = this.#broker.store;
    const stale = this.#edition !== agents.edition;
    const unannounced = [...new Set(senders)]
      .flatMap((id) => (this.#entries.has(id) ? [] : (agents.everKnown(id) ?? [])))
      .filter(isOwn);
    if (!stale && !unannounced.length) return [];
    const own = agents.list().filter(isOwn);
    // Announcing a closed agent takes its name from the agent that has it now, so that agent is announced again.
    for (const { id, name } of own) if (unannounced.some((each) => each.name === name)) this.#entries.delete(id);
    const entries: Entry[] = [];
    let complete = true;
    for (const agent of [...unannounced, ...own]) {
      complete &&= entries.length < unannounced.length + MAX_ENTRIES;
      if (!complete) break;
      const entry = toLinkEntry(this.#broker, agent);
      const json = JSON.stringify(entry);
      if (this.#entries.get(agent.id) !== json) entries.push(entry);
      this.#entries.set(agent.id, json);
    }
    this.#edition = complete ? agents.edition : undefined;
    this.#ids = complete ? own.map(({ id }) => id).sort() : undefined;
    if (unannounced.length) this.#lists.roster = "";
    return [
      ...(entries.length ? [{ type: "agents" as const, entries }] : []),
      ...this.#ifNew({ type: "stakes", stakes: remoteMemberships.heldFor(this.#hostId) }),
    ];
  }

  /**
   * Returns the items to send after the last mail, so that an agent's last answer arrives before the news that it was
   * closed.
   */
  closing(): Item[] {
    const ids = this.#ids;
    this.#ids = undefined;
    if (!ids) return [];
    for (const id of this.#entries.keys()) if (!ids.includes(id)) this.#entries.delete(id);
    return this.#ifNew({ type: "roster", ids });
  }

  #ifNew(item: Extract<Item, { type: "roster" | "stakes" }>): Item[] {
    const json = JSON.stringify(item);
    if (this.#lists[item.type] === json) return [];
    this.#lists[item.type] = json;
    return [item];
  }
}
