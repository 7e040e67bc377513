import { createHash } from "node:crypto";
import type { Database } from "../database.ts";

interface NewArtifact {
  id: string;
  version: number;
  authorId: string;
  project: string;
  kind: string;
  title: string;
  source: string | null;
  reason: string | null;
}

export interface ArtifactRecord extends NewArtifact {
  authorName: string;
  bytes: number;
  sha256: string;
  publishedAt: number;
  latestVersion: number;
}

const SELECT = `
  SELECT a.id, version, author_id AS authorId, name AS authorName, a.project, a.kind, title, source, reason,
    length(content) AS bytes, sha256, published_at AS publishedAt,
    (SELECT max(version) FROM artifacts WHERE id = a.id) AS latestVersion
  FROM artifacts a JOIN agents ON agents.id = author_id
  WHERE a.project = coalesce(?, a.project)`;

/** The published texts, with one unchanging row for each version. A null `project` argument matches every project. */
export class Artifacts {
  readonly #db: Database;
  readonly #now: () => number;

  constructor(db: Database, now: () => number) {
    this.#db = db;
    this.#now = now;
  }

  add(artifact: NewArtifact, text: string): void {
    const content = Buffer.from(text);
    this.#db.run(
      `INSERT INTO artifacts (id, version, author_id, project, kind, title, source, reason, sha256, published_at, content)
       VALUES (:id, :version, :authorId, :project, :kind, :title, :source, :reason, :sha256, :now, :content)`,
      { ...artifact, content, sha256: createHash("sha256").update(content).digest("hex"), now: this.#now() },
    );
  }

  find(project: string | null, id: string, version: number): ArtifactRecord | undefined {
    return this.#db.get(`${SELECT} AND a.id = ? AND version = ?`, project, id, version);
  }

  /** Lists each artifact at its latest version, newest first. */
  list(project: string | null, limit: number): ArtifactRecord[] {
    return this.#db.all(`${SELECT} AND version = latestVersion ORDER BY a.rowid DESC LIMIT ?`, project, limit);
  }

  contentOf({ id, version }: ArtifactRecord): Buffer {
    const sql = "SELECT content FROM artifacts WHERE id = ? AND version = ?";
    return this.#db.get<{ content: Buffer }>(sql, id, version)?.content ?? Buffer.alloc(0);
  }

  countBy(authorId: string): number {
    return this.#db.get<{ n: number }>("SELECT count(*) AS n FROM artifacts WHERE author_id = ?", authorId)?.n ?? 0;
  }

  weighBefore(time: number): { count: number; bytes: number } {
    const sql = "SELECT count(*) AS count, total(length(content)) AS bytes FROM artifacts WHERE published_at < ?";
    return this.#db.get(sql, time) ?? { count: 0, bytes: 0 };
  }

  forgetBefore(time: number): void {
    this.#db.run("DELETE FROM artifacts WHERE published_at < ?", time);
  }
}
