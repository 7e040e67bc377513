import { AppError } from "../definition/errors.ts";
import type { CallContext } from "../tool.ts";
import type { App, Call, Change, Feature, Json, Operation } from "./app.ts";
import { Confirmations } from "./confirmations.ts";

const MAX_INPUT_BYTES = 2 ** 20;

/** How the error message goes on, after the app's name, when a call needs a feature that the app lacks. */
const UNSUPPORTED_MESSAGES: Record<Feature, string> = {
  dryRun: "cannot preview a change. Leave out dryRun",
  optimisticConcurrency: "cannot check a version. Leave out expectedVersion",
  atomicBatch: "cannot apply several actions as one. Call them one by one",
  auditEvents: "keeps no audit",
};

type Request = Omit<Change, "dryRun"> & { dryRun?: boolean | undefined; confirmationToken?: string | undefined };

/** The operations on an app, with the rules that are the same for every backend. */
export class Operations {
  readonly #app: App;
  readonly #confirmations: Confirmations;
  /** The functions that wake the reads that are waiting for a change. */
  readonly #waiting = new Set<() => void>();

  constructor(app: App) {
    this.#app = app;
    this.#confirmations = new Confirmations(app.actions);
  }

  async capabilities(): Promise<Json> {
    const { id: appId, name: displayName, description, actions } = this.#app;
    const { supports, ...own } = await (await this.#app.backend()).capabilities();
    return { appId, displayName, description, actions, ...own, supports: { nativeWidget: true, ...supports } };
  }

  /** Reads the state. If it still has `knownEtag`, waits up to `waitMs` for it to change. */
  async state(call: Call, knownEtag?: string, waitMs = 0): Promise<Json> {
    const backend = await this.#app.backend();
    const { projectDir } = call;
    const deadline = Date.now() + (knownEtag === undefined ? 0 : waitMs);
    for (;;) {
      // The watch begins before the read, so that no change falls between them.
      const watch = Date.now() < deadline ? this.#watch(call, backend.untilChanged, deadline) : undefined;
      try {
        const snapshot = await backend.read(call, knownEtag);
        if (snapshot) return { projectDir, ...snapshot };
        if (!watch) return { projectDir, etag: knownEtag, unchanged: true };
        await watch.ended;
        call.signal.throwIfAborted();
      } finally {
        watch?.end();
      }
    }
  }

  async perform(call: Call, request: Request, ask: CallContext["ask"]): Promise<Json> {
    if (Buffer.byteLength(JSON.stringify(request.operations)) > MAX_INPUT_BYTES) {
      throw new AppError("TOO_LARGE", "The input is over the limit of 1 MiB.");
    }
    const { batch, expectedVersion, confirmationToken } = request;
    const operations = request.operations.map((each, index) => this.#validate(each, batch ? index : undefined));
    const writes = !this.#findAction(operations[0]?.action).readOnly;
    const dryRun = writes && Boolean(request.dryRun);
    const mutationId = writes && !dryRun ? request.mutationId : undefined;
    const change = { operations, batch, dryRun, expectedVersion, mutationId };
    await this.#requireFeatures({ dryRun, atomicBatch: batch, optimisticConcurrency: expectedVersion !== undefined });

    const backend = await this.#app.backend();
    if (this.#confirmations.question(change) && !(await backend.wasApplied(call, change))) {
      await this.#confirmations.require(call, change, confirmationToken, ask);
    }
    const result = await backend.perform(call, change);
    if (writes && !dryRun) for (const wake of this.#waiting) wake();
    return result;
  }

  async events(call: Call, sinceVersion: number, limit: number): Promise<Json> {
    await this.#requireFeatures({ auditEvents: true });
    const found = await (await this.#app.backend()).events(call, sinceVersion, limit + 1);
    const events = found.slice(0, limit);
    const nextSinceVersion = events.at(-1)?.afterVersion ?? sinceVersion;
    return { projectDir: call.projectDir, events, nextSinceVersion, hasMore: found.length > limit };
  }

  #findAction(name: string | undefined) {
    const { actions } = this.#app;
    const action = actions.find((each) => each.name === name);
    if (action) return action;
    throw new AppError("NOT_FOUND", `There is no action ${name}. There are: ${actions.map((each) => each.name)}.`);
  }

  #validate({ action, input }: Operation, index: number | undefined): Operation {
    try {
      if (this.#findAction(action).readOnly && index !== undefined) {
        throw new AppError("VALIDATION_ERROR", `${action} only reads, so it cannot be part of a batch.`);
      }
      return { action, input: this.#app.parse(action, input) };
    } catch (error) {
      throw index === undefined ? error : withOperationIndex(index, error);
    }
  }

  async #requireFeatures(wanted: Partial<Record<Feature, boolean>>): Promise<void> {
    const features = (Object.keys(wanted) as Feature[]).filter((feature) => wanted[feature]);
    if (!features.length) return;
    const { supports } = await (await this.#app.backend()).capabilities();
    const lacking = features.find((feature) => !supports[feature]);
    if (lacking) throw new AppError("UNSUPPORTED", `${this.#app.name} ${UNSUPPORTED_MESSAGES[lacking]}.`);
  }

  /** Starts a watch, which ends when the backend or a call in this process reports a change, or at the deadline. */
  #watch(call: Call, untilChanged: (call: Call) => Promise<unknown>, deadline: number) {
    const watching = new AbortController();
    const end = () => watching.abort();
    const timer = setTimeout(end, deadline - Date.now());
    this.#waiting.add(end);
    call.signal.addEventListener("abort", end, { signal: watching.signal });
    const ended = new Promise<void>((resolve, reject) => {
      watching.signal.addEventListener("abort", () => {
        clearTimeout(timer);
        this.#waiting.delete(end);
        resolve();
      });
      untilChanged({ ...call, signal: watching.signal }).then(end, reject);
    });
    // Nobody awaits `ended` if the read finds a change, so its rejection must not count as unhandled.
    ended.catch(() => {});
    return { ended, end };
  }
}

/** Adds to an error the index of the batch operation that caused it. */
export function withOperationIndex(index: number, thrown: unknown): AppError {
  const { code, message, details } = AppError.from(thrown);
  return new AppError(code, `operations.${index}: ${message}`, { ...details, operation: index });
}
