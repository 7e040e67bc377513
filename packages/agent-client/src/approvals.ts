import { lstatSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import type { ApprovalScope } from "@opal/core";
import type { RequestedCall, StartOptions } from "./driver.ts";
import { deletedBy, onlyReads } from "./reading-commands.ts";
import type { Turns, Verdict } from "./turns.ts";

/** Files and folders that decide what git or an agent runs. Each vendor's own come in `StartOptions.settingsNames`. */
const SETTINGS_NAMES = [".git", ".gitconfig", ".mcp.json", ".agents"];

/** Where a write to the path would land. Returns undefined if that is uncertain, as it is behind a dangling link. */
function destinationOf(path: string): string | undefined {
  try {
    if (lstatSync(path, { throwIfNoEntry: false })) return realpathSync.native(path);
  } catch {
    return undefined;
  }
  const folder = destinationOf(dirname(path));
  return folder && join(folder, basename(path));
}

const isWithin = (path: string, folder: string) => join(path, sep).startsWith(join(folder, sep));

/** What a driver knows about a request, beyond the call. */
interface Circumstances {
  /** A setting of the user's wants this call asked about, even if it only reads or is an ordinary edit. */
  askedByUser?: boolean | undefined;
  /** The vendor can store an approval of this call in its own settings. */
  storable?: boolean;
}

/**
 * Settles the requests that need no person under `ask` and `workspace`, and passes the others on.
 * It keeps the approvals for the session itself, because the vendors' own cover far more than the call: all edits, a
 * whole folder, or every use of a program.
 */
export class Approvals {
  readonly #options: StartOptions;
  readonly #turns: Turns;
  readonly #approvedForSession = new Set<string>();

  constructor(options: StartOptions, turns: Turns) {
    this.#options = options;
    this.#turns = turns;
  }

  /** Whether the policy lets the call run unasked: it only reads, or it is an ordinary edit under `workspace`. */
  isRoutine(call: RequestedCall): boolean {
    const { permissions, isSensitive } = this.#options;
    const reads = call.kind === "read" || call.kind === "search" || onlyReads(call.command);
    return (reads || (permissions === "workspace" && this.#isOrdinaryEdit(call))) && !isSensitive?.(call);
  }

  /** Decides whether the call may run. `key` is the vendor's id of the request. */
  async decide(key: unknown, asked: RequestedCall, { askedByUser, storable }: Circumstances = {}): Promise<Verdict> {
    const { permissions } = this.#options;
    const deletions = deletedBy(asked.command ?? "").map((path) => ({ path, action: "delete" as const }));
    const call = deletions.length ? { ...asked, changes: deletions } : asked;
    if (permissions === "read-only" || permissions === "allow") return this.#turns.permit(key, call);

    const subjects = this.#subjectsOf(call);
    const isApproved = subjects.length > 0 && subjects.every((subject) => this.#approvedForSession.has(subject));
    if (isApproved || (!askedByUser && this.isRoutine(call))) return { decision: "allow" };

    const scopes: ApprovalScope[] = subjects.length ? ["session"] : [];
    // Under `workspace` a stored approval would have no effect.
    if (storable && permissions === "ask") scopes.push("always");
    const verdict = await this.#turns.permit(key, { ...call, scopes });
    const scope = verdict.decision === "allow" ? scopes.find((offered) => offered === verdict.scope) : undefined;
    if (scope) for (const subject of subjects) this.#approvedForSession.add(subject);
    return { ...verdict, scope };
  }

  /** What an approval for the session covers: that command, those files, that MCP tool, or else that very call. */
  #subjectsOf({ kind, name, title, input, command, changes }: RequestedCall): string[] {
    if (command !== undefined) return [`run ${command}`];
    if (changes?.length) {
      const files = changes.map(({ path }) => this.#destinationOf(path));
      if (files.includes(undefined)) return [];
      return changes.map(({ action }, at) => `${action === "delete" ? "delete" : "write"} ${files[at]}`);
    }
    if (kind === "mcp") return [`use ${name}`];
    return input === undefined ? [] : [`call ${JSON.stringify([name, title, input])}`];
  }

  #destinationOf(path: string): string | undefined {
    // Programs differ in whether they expand "~", and in whether ".." after a link leaves the link or its target.
    if (path.startsWith("~") || path.split(sep).includes("..")) return undefined;
    return destinationOf(resolve(this.#options.cwd, path));
  }

  #isOrdinaryEdit({ kind, changes = [] }: RequestedCall): boolean {
    return kind === "edit" && changes.length > 0 && changes.every(({ path }) => this.#isOrdinaryFile(path));
  }

  #isOrdinaryFile(path: string): boolean {
    const { cwd, settingsNames = [] } = this.#options;
    const folder = destinationOf(cwd);
    const file = this.#destinationOf(path);
    if (!folder || !file || !isWithin(file, folder)) return false;
    // A file with a second hard link may lie outside the folder too. A directory may hold settings.
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (stats && (!stats.isFile() || stats.nlink > 1)) return false;
    const parts = [relative(folder, file), relative(cwd, resolve(cwd, path))].join(sep).toLowerCase().split(sep);
    return [...SETTINGS_NAMES, ...settingsNames].every(
      (name) => !parts.includes(name) && !isWithin(file, destinationOf(join(folder, name)) ?? join(folder, name)),
    );
  }
}
