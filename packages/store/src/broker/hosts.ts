import { createHmac } from "node:crypto";
import type { Database } from "../database.ts";

/** A connection that the user has added, and that this broker keeps up. */
export interface LinkRecord {
  /** The link's URL, without a password. */
  url: string;
  /** SSH: what to call the host, how to run `opal` there, and the SSH agent's socket. */
  name?: string | undefined;
  command?: string | undefined;
  agentSocket?: string | undefined;
  /** NATS: the user's password, and the certificates to trust. */
  password?: string | undefined;
  ca?: string | undefined;
}

/** Another broker. */
export interface HostRecord {
  id: string;
  name: string;
  /** The proof that the host showed when it was first linked, and must show again. */
  proof: string;
  /** The link that leads to the host. It is null if that host connects to this one. */
  url: string | null;
}

export class Hosts {
  /** This broker's own host id, which never changes. */
  readonly ownId: string;
  readonly #seed: Buffer;
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
    const { id, seed } = db.get("SELECT id, seed FROM this_host") as { id: string; seed: Buffer };
    this.ownId = id;
    this.#seed = seed;
  }

  /** Each host gets a different proof, so it cannot impersonate this broker elsewhere. */
  proofFor(hostId: string): string {
    return createHmac("sha256", this.#seed).update(hostId).digest("base64url");
  }

  list(): HostRecord[] {
    return this.#db.all("SELECT * FROM hosts ORDER BY name");
  }

  byId(id: string): HostRecord | undefined {
    return this.#db.get("SELECT * FROM hosts WHERE id = ?", id);
  }

  byName(name: string): HostRecord | undefined {
    return this.#db.get("SELECT * FROM hosts WHERE name = ?", name);
  }

  put(host: HostRecord): void {
    this.#db.run(
      "INSERT INTO hosts VALUES (:id, :name, :proof, :url) ON CONFLICT (id) DO UPDATE SET name = :name, url = :url",
      host,
    );
  }

  /** Removes a host together with its outbox and its remote memberships. */
  remove(id: string): void {
    this.#db.run("DELETE FROM hosts WHERE id = ?", id);
  }

  links(): LinkRecord[] {
    const rows = this.#db.all<{ url: string; options: string }>("SELECT * FROM links ORDER BY url");
    return rows.map(({ url, options }) => ({ url, ...JSON.parse(options) }));
  }

  putLink({ url, ...options }: LinkRecord): void {
    this.#db.run("INSERT OR REPLACE INTO links VALUES (?, ?)", url, JSON.stringify(options));
  }

  removeLink(url: string): void {
    this.#db.run("DELETE FROM links WHERE url = ?", url);
  }
}
