import { createHash } from "node:crypto";
import type { Identity, PermissionPolicy } from "@opal/core";
import { isRunning, type ProcessRef } from "@opal/platform";
import type { Database } from "../database.ts";

/** What an agent says of itself. Null where nothing is known. */
interface Profile {
  name: string;
  model: string | null;
  effort: string | null;
  domain: string | null;
  /** When the agent's do-not-disturb ends. */
  quietUntil: number | null;
}

interface NewAgent extends Identity {
  /** A resident runs in the bridge; a terminal agent is one that a person started. The remote kinds stand for those of a linked host. */
  kind: "human" | "system" | "resident" | "terminal" | "remote" | "remote_human" | "remote_system";
  provider: string;
  cwd: string;
  project: string;
}

export interface AgentRecord extends NewAgent, Profile {
  sessionId: string | null;
  /** The agent's permissions, which are known only for a resident, and for a command of a read-only agent. */
  permissions: PermissionPolicy | null;
  /** The linked host that the agent runs on. It is null for a local agent. */
  hostId: string | null;
  /** The fingerprints of a remote agent's repository, separated by spaces. */
  marks: string | null;
  /** The state that a remote agent's host last reported. */
  reportedState: "idle" | "busy" | "awaiting_input" | "online" | "offline" | null;
}

const SELECT = `
  SELECT id, name, kind, provider, cwd, project, session_id AS sessionId, permissions, model, effort, domain, quiet_until AS quietUntil,
    host_id AS hostId, marks, reported_state AS reportedState
  FROM agents`;
const hash = (credential: string) => createHash("sha256").update(credential).digest();

/** Every identity that the broker has given out. A retired agent keeps its messages and frees its name. */
export class Agents {
  /** This counter goes up with every change, so that the holder of a record can tell that it may be stale. */
  edition = 0;
  readonly #db: Database;
  readonly #now: () => number;

  constructor(db: Database, now: () => number) {
    this.#db = db;
    this.#now = now;
  }

  /** Lists the agents that are not retired, without the human and Opal itself. */
  list(): AgentRecord[] {
    return this.#db.all(
      `${SELECT} WHERE retired_at IS NULL AND kind IN ('resident', 'terminal', 'remote') ORDER BY name`,
    );
  }

  /** Lists a linked host's agents, including the records for its human and its Opal. */
  ofHost(hostId: string): AgentRecord[] {
    return this.#db.all(`${SELECT} WHERE host_id = ? AND retired_at IS NULL`, hostId);
  }

  /** Finds an agent even if it is retired. */
  everKnown(id: string): AgentRecord | undefined {
    return this.#db.get(`${SELECT} WHERE id = ?`, id);
  }

  byName(name: string): AgentRecord | undefined {
    return this.#db.get(`${SELECT} WHERE name = ? AND retired_at IS NULL`, name);
  }

  byId(id: string): AgentRecord | undefined {
    return this.#db.get(`${SELECT} WHERE id = ? AND retired_at IS NULL`, id);
  }

  /** Whether a retired agent had this name or id. */
  wasRetired(ref: string): boolean {
    return Boolean(this.#db.get("SELECT 1 FROM agents WHERE ? IN (name, id) AND retired_at IS NOT NULL", ref));
  }

  byCredential(credential: string): AgentRecord | undefined {
    return this.#db.get(`${SELECT} WHERE credential_hash = ?`, hash(credential));
  }

  /** The agent that last had this session. */
  bySession(sessionId: string): AgentRecord | undefined {
    return this.#db.get(`${SELECT} WHERE session_id = ? AND retired_at IS NULL ORDER BY seen_at DESC`, sessionId);
  }

  /** Notes a session that the agent leaves for another. */
  addFormerSession(id: string, sessionId: string): void {
    this.#db.run("INSERT OR REPLACE INTO former_sessions VALUES (?, ?)", sessionId, id);
  }

  byFormerSession(sessionId: string): AgentRecord | undefined {
    const id = "(SELECT agent_id FROM former_sessions WHERE session_id = ?)";
    return this.#db.get(`${SELECT} WHERE id = ${id} AND retired_at IS NULL`, sessionId);
  }

  /** The process under which each attached agent runs. */
  processes(): (ProcessRef & { id: string })[] {
    return this.#db.all("SELECT id, pid, pid_started_at AS startedAt FROM agents WHERE pid IS NOT NULL");
  }

  /** Whether the agent's process lives, as it may while its host has yet to reconnect. */
  isRunning(id: string): boolean {
    return this.processes().some((process) => process.id === id && isRunning(process));
  }

  /** Creates the agent or brings it back. Its earlier credential stops working. */
  attach(agent: NewAgent, credential: string | undefined): void {
    this.#change(
      `INSERT INTO agents (id, name, kind, provider, cwd, project, credential_hash, created_at, seen_at)
       VALUES (:id, :name, :kind, :provider, :cwd, :project, :hash, :now, :now)
       ON CONFLICT (id) DO UPDATE
       SET kind = :kind, provider = :provider, cwd = :cwd, project = :project, credential_hash = :hash, seen_at = :now`,
      { ...agent, hash: credential && hash(credential), now: this.#now() },
    );
  }

  setPermissions(id: string, permissions: PermissionPolicy | null): void {
    this.#change("UPDATE agents SET permissions = ? WHERE id = ?", permissions, id);
  }

  /**
   * Records an agent of a linked host. An agent that had its name gets a temporary one until the host reports its new
   * name.
   */
  mirror(agent: Omit<AgentRecord, "sessionId">): void {
    this.#change(
      "UPDATE agents SET name = substr(id, 1, 8) || '.' || name WHERE name = :name AND id != :id AND retired_at IS NULL",
      agent,
    );
    this.#change(
      `INSERT INTO agents (id, name, kind, provider, cwd, project, model, effort, domain, quiet_until, permissions, host_id, marks, reported_state, created_at, seen_at)
       VALUES (:id, :name, :kind, :provider, :cwd, :project, :model, :effort, :domain, :quietUntil, :permissions, :hostId, :marks, :reportedState, :now, :now)
       ON CONFLICT (id) DO UPDATE
       SET name = :name, provider = :provider, cwd = :cwd, project = :project, model = :model, effort = :effort, domain = :domain,
         quiet_until = :quietUntil, permissions = :permissions, marks = :marks, reported_state = :reportedState, seen_at = :now, retired_at = NULL`,
      { ...agent, now: this.#now() },
    );
  }

  /** Stores the facts that are given, and leaves the others as they are. */
  bind(
    id: string,
    facts: { process?: ProcessRef } & Partial<
      Record<"sessionId" | "provider" | "permissions" | "model" | "effort", string>
    >,
  ): void {
    const { sessionId, process, provider, permissions, model, effort } = facts;
    // A change of provider clears the model and effort, which belong to the old vendor.
    if (provider)
      this.#change(
        "UPDATE agents SET provider = ?, model = NULL, effort = NULL WHERE id = ? AND provider != ?",
        provider,
        id,
        provider,
      );
    this.#change(
      `UPDATE agents SET session_id = coalesce(?, session_id), pid = coalesce(?, pid), pid_started_at = coalesce(?, pid_started_at),
         permissions = coalesce(?, permissions), model = coalesce(?, model), effort = coalesce(?, effort), seen_at = ?
       WHERE id = ?`,
      sessionId,
      process?.pid,
      process?.startedAt,
      permissions,
      model,
      effort,
      this.#now(),
      id,
    );
  }

  describe(id: string, profile: Profile): void {
    this.#change(
      "UPDATE agents SET name = :name, model = :model, effort = :effort, domain = :domain, quiet_until = :quietUntil WHERE id = :id",
      { ...profile, id },
    );
  }

  /** What the broker knows of each terminal that is open, by its agent's id. */
  terminals<State>(): Map<string, State> {
    const rows = this.#db.all<{ id: string; terminal: string }>(
      "SELECT id, terminal FROM agents WHERE terminal IS NOT NULL",
    );
    return new Map(rows.map(({ id, terminal }) => [id, JSON.parse(terminal)]));
  }

  setTerminal(id: string, state: object | undefined): void {
    this.#change("UPDATE agents SET terminal = ? WHERE id = ?", state && JSON.stringify(state), id);
  }

  detach(id: string, retire: boolean): void {
    this.#change(
      "UPDATE agents SET credential_hash = NULL, pid = NULL, pid_started_at = NULL, seen_at = ?, retired_at = ? WHERE id = ?",
      this.#now(),
      retire ? this.#now() : null,
      id,
    );
  }

  #change(sql: string, ...parameters: unknown[]) {
    this.edition++;
    return this.#db.run(sql, ...parameters);
  }
}
