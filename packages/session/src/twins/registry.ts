import { mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { type Env, OpalError, opalHome } from "@opal/core";
import { TwinStore, withLock } from "@opal/store";
import type { ReadOptions, Session, SessionFormat } from "../format.ts";
import { formatOf } from "../formats.ts";
import { Report } from "../report.ts";
import { storeOf } from "../stores/selection.ts";
import type { SessionStore } from "../stores/store.ts";
import { type Conversation, filesOf } from "./conversation.ts";
import { Homes } from "./homes.ts";

const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/;
const LOCK_WAIT_MS = 10 * 60_000;

type Place = { agent: string; path: string };

/** What every request to this package takes. */
export interface Setting {
  env: Env;
  /** The environments of the user's other accounts. Their sessions are read, but twins go into the homes of `env`. */
  otherEnvs?: readonly Env[] | undefined;
  formats: readonly SessionFormat[];
  /** Names a session through its agent's own program, for an agent that keeps names where Opal may not write. */
  rename?: ((agent: string, sessionId: string, name: string, env: Env) => Promise<void>) | undefined;
  onProgress?: ((done: number, total: number) => void) | undefined;
  /**
   * Receives a notice for the user when the request waits for another. By default the notice goes to standard error.
   */
  onWait?: ((notice: string) => void) | undefined;
}

/** The record of which sessions are twins, open for one request. */
export class Registry {
  readonly env: Env;
  readonly setting: Setting;
  readonly formats: readonly SessionFormat[];
  readonly store: TwinStore<Conversation>;
  /** In a dry run nothing is written, to the registry or to any session. */
  readonly dryRun: boolean;
  readonly #home: string;
  readonly #homes: Homes;
  #lastRead: { key: string; session: Session; report: Report } | undefined;
  /** Every session's path by agent and id, if a sync has listed them all anyway. */
  listing: Map<string, Map<string, string>> | undefined;

  constructor(setting: Setting, dryRun: boolean) {
    this.env = setting.env;
    this.setting = setting;
    this.formats = setting.formats;
    this.dryRun = dryRun;
    this.#home = opalHome(setting.env);
    this.#homes = new Homes(setting.env, setting.otherEnvs);
    mkdirSync(this.#home, { recursive: true, mode: 0o700 });
    this.store = new TwinStore(this.#home);
  }

  format(agent: string): SessionFormat {
    return formatOf(agent, this.formats);
  }

  storeOf(agent: string): SessionStore {
    return storeOf(this.format(agent));
  }

  /** The environment of the account whose home holds this session. */
  envOf({ agent, path }: Place): Env {
    return this.#homes.envOf(this.format(agent), path);
  }

  /** Whether a session lies in this request's home for its agent, in another account's home, or outside them all. */
  placeOf({ agent, path }: Place) {
    return this.#homes.placeOf(this.format(agent), path);
  }

  /** The path at which the agent would now continue the session with this id, in the home that holds `place`. */
  locate(place: Place, id: string): string | undefined {
    const env = this.envOf(place);
    const listed = env === this.env ? this.listing?.get(place.agent)?.get(id) : undefined;
    return listed ?? this.format(place.agent).locate(id, env);
  }

  /** Reads a session. If it has just been read whole to be enrolled, it is not indexed a second time. */
  read(agent: string, path: string, options: ReadOptions): { session: Session; report: Report } {
    const key = JSON.stringify([path, options.leaf, options.subagents]);
    const last = this.#lastRead;
    this.#lastRead = undefined;
    if (last?.key === key && last.session.end === options.end) return last;
    const report = new Report();
    const read = { key, report, session: this.format(agent).read(path, report, this.envOf({ agent, path }), options) };
    if (options.end === undefined) this.#lastRead = read;
    return read;
  }

  /** Where the text of an append waits until it is all in its session. */
  draftPath({ key }: Conversation): string {
    return join(this.#home, `twins-${key}.pending`);
  }

  load(key: number): Conversation | undefined {
    const state = this.store.state(key);
    for (const { homeVariables } of state?.members ?? []) if (homeVariables) this.#homes.learn(homeVariables);
    return state && { ...state, key };
  }

  /** The conversation of a session, also if its agent has since moved it to another file. */
  find(agent: string, path: string, id = UUID.exec(basename(path))?.[0] ?? ""): Conversation | undefined {
    const files = this.store.filesLike(path, id).filter((file) => file.key !== null && file.agent === agent);
    const isInSameHome = (old: string) => old.startsWith(`${this.format(agent).home(this.envOf({ agent, path }))}/`);
    const hasMoved = (old: string) =>
      this.locate({ agent, path }, id) === path && (!this.storeOf(agent).stamp(old) || isInSameHome(old));
    const file = files.find((each) => each.path === path) ?? files.find((each) => hasMoved(each.path));
    return file?.key ? this.load(file.key) : undefined;
  }

  isAtHome(agent: string, path: string): boolean {
    return this.placeOf({ agent, path }) === "own";
  }

  /** Stores conversations in one transaction, so that a session that moves between two of them is never in neither. */
  async save(...conversations: Conversation[]): Promise<void> {
    if (this.dryRun) return;
    for (const member of conversations.flatMap(({ members }) => members)) {
      const format = this.formats.find(({ agent }) => agent === member.agent);
      const variables = format && this.#homes.variablesOf(format, member.path);
      if (variables) member.homeVariables = variables;
    }
    await this.store.write(() => {
      for (const each of conversations) each.key = this.store.put(each.key, each, filesOf(each));
    });
  }

  /** Runs `work` while no other process or request changes twins. */
  exclusively<Result>(work: () => Promise<Result>): Promise<Result> {
    const { onWait = (notice) => process.stderr.write(`${notice}\n`) } = this.setting;
    const wait = {
      timeoutMs: LOCK_WAIT_MS,
      onTimeout: () => new OpalError("timeout", "Another translation has been running for over ten minutes."),
      onWait: () => onWait("Waiting for another translation or sync to finish…"),
    };
    return withLock(join(this.#home, "twins.lock"), wait, work);
  }
}

export function explainFailure(error: unknown): OpalError {
  if (!(error instanceof Error && "syscall" in error)) return OpalError.from(error);
  return new OpalError("storage_failed", `The session could not be translated: ${error.message}`, {
    hint: "Check that path, its permissions and the free space on its disk.",
    cause: error,
  });
}

export async function withRegistry<Result>(
  request: Setting & { dryRun?: boolean | undefined },
  work: (registry: Registry) => Promise<Result> | Result,
): Promise<Result> {
  let registry: Registry | undefined;
  try {
    registry = new Registry(request, request.dryRun ?? false);
    return await work(registry);
  } catch (error) {
    throw explainFailure(error);
  } finally {
    registry?.store.close();
  }
}
