// Tells whether agents on different machines work on clones of the same repository.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { AgentRecord } from "@opal/store";

/** A repository whose history takes longer than this to walk is recognised by its origin alone. */
const GIT_TIMEOUT_MS = 2000;
/** The entries of `.git` that change with the origin, or when a new clone takes the folder. */
const WATCHED = ["config"];
/** A repository without commits is also watched for its first one, which creates a branch. */
const WATCHED_WHILE_EMPTY = ["config", ".", "refs/heads"];

/** `marks` is set only for a remote agent, and holds the fingerprints that its machine has reported. */
type InProject = Pick<AgentRecord, "project"> & Partial<Pick<AgentRecord, "marks">>;

const cache = new Map<string, { fingerprints: string[]; watched: string[]; stamp: string }>();
const loading = new Map<string, Promise<unknown>>();

/** Returns what git prints, or an empty string if it fails. */
function git(project: string, ...args: string[]): Promise<string> {
  return new Promise<string>((resolve) => {
    execFile("git", ["--git-dir=.git", ...args], { cwd: project, timeout: GIT_TIMEOUT_MS }, (error, stdout) =>
      resolve(error ? "" : stdout.trim()),
    );
  }).catch(() => "");
}

/**
 * Gives `git@host:team/app.git` and `https://host/team/app` the same form. A local path gives undefined, because it
 * means nothing on another machine.
 */
export function repositoryAt(url: string): string | undefined {
  const [, host, path] =
    /^\w[\w+]*:\/\/(?:[^/]*@)?(\[[^/\]]+\]|[^/:]+)(?::\d*)?\/(.+)$/.exec(url) ??
    /^(?:[^/]*@)?(\[[^/\]]+\]|[^/:]+):(?!\/\/)(.+)$/.exec(url) ??
    [];
  return path && `${host}/${path.replace(/^\/+|(\.git)?\/*$/g, "")}`.toLowerCase();
}

function stampOf(project: string, watched: string[]): string {
  const paths = watched.map((name) => join(project, ".git", name)).filter(existsSync);
  return paths.map((path) => statSync(path, { throwIfNoEntry: false })?.ctimeMs).join();
}

async function examine(project: string): Promise<void> {
  // The stamps are taken first, so that a change made while git runs is noticed at the next call.
  const stamp = stampOf(project, WATCHED);
  const stampWhileEmpty = stampOf(project, WATCHED_WHILE_EMPTY);
  const head = await git(project, "rev-parse", "--verify", "HEAD");
  const found = await Promise.all([
    git(project, "config", "--get", "remote.origin.url").then(repositoryAt),
    git(project, "rev-list", "--max-parents=0", "--first-parent", "HEAD"),
  ]);
  cache.set(project, {
    fingerprints: found.flatMap((text) => (text ? createHash("sha256").update(text).digest("hex").slice(0, 32) : [])),
    watched: head ? WATCHED : WATCHED_WHILE_EMPTY,
    stamp: head ? stamp : stampWhileEmpty,
  });
}

function refresh(project: string): Promise<unknown> | undefined {
  if (loading.has(project)) return loading.get(project);
  if (!project || !existsSync(join(project, ".git"))) {
    cache.delete(project);
    return undefined;
  }
  const cached = cache.get(project);
  if (cached && cached.stamp === stampOf(project, cached.watched)) return undefined;
  const examined = examine(project).finally(() => loading.delete(project));
  loading.set(project, examined);
  return examined;
}

/** Asks git about the projects that are new or have changed. Returns undefined if there is nothing to wait for. */
export function loadFingerprints(projects: string[]): Promise<unknown> | undefined {
  const pending = [...new Set(projects)].flatMap((project) => refresh(project) ?? []);
  return pending.length ? Promise.all(pending) : undefined;
}

/**
 * What clones of a repository have in common: their origin and their first commit, hashed because other machines get
 * them. This never runs git, so for a local project `loadFingerprints` must have finished first.
 */
export function repoFingerprints({ project, marks }: InProject): string[] {
  if (typeof marks === "string") return marks.split(" ").filter(Boolean);
  return cache.get(project)?.fingerprints ?? [];
}

/** Two agents share a project if they have the same folder or, on different machines, the same repository. */
export function sameProject(a: InProject, b: InProject): boolean {
  if (a.project === b.project) return true;
  if (typeof a.marks !== "string" && typeof b.marks !== "string") return false;
  const others = repoFingerprints(b);
  return repoFingerprints(a).some((fingerprint) => others.includes(fingerprint));
}
