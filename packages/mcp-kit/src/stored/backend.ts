import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { newId, OpalError } from "@opal/core";
import type { AppStore } from "@opal/store";
import type { Backend, Call, Change, Json, Operation } from "../app/app.ts";
import { withOperationIndex } from "../app/operations.ts";
import { storagePath } from "../app/projects.ts";
import { publicError, publicOutput, withoutSecrets } from "../app/redaction.ts";
import { Secrets } from "../app/secrets.ts";
import { openStore, openStoreIfThere } from "../app/stores.ts";
import { AppError, type StoredApp } from "../definition/index.ts";
import { collectionsOf, parseRecord } from "./collections.ts";
import { headOf, upgrade } from "./migrations.ts";

/** How often a waiting read checks one row for another process's commit, since SQLite sends no notifications. */
const POLL_MS = 250;

const supports = { dryRun: true, optimisticConcurrency: true, atomicBatch: true, auditEvents: true };

const keyOf = ({ mutationId }: Change) => ({ scope: "", operation: "change", id: mutationId });

/** Thrown to roll a preview back. */
class Preview {
  constructor(readonly result: Json) {}
}

/** The backend of an app from `defineApp`, which keeps the state in an SQLite file in the project. */
export function storedBackend(app: StoredApp): Backend {
  const reserved = ["schemaVersion", "version", "updatedAt"].find((name) => name in app.collections);
  if (reserved) throw new OpalError("invalid_config", `A collection cannot be called ${reserved}.`);
  const pathOf = ({ projectDir }: Call) => storagePath(projectDir, app.id, "state.db");

  async function storeOf(call: Call, open = openStoreIfThere): Promise<AppStore> {
    const store = await open(call.projectDir, pathOf(call));
    await upgrade(app, store, call.actor);
    return store;
  }

  function stateOf(store: AppStore): Json {
    const secrets = new Secrets();
    const collections = Object.entries(app.collections).map(([name, schema]) => [
      name,
      store.list(name).map((record) => withoutSecrets(secrets, parseRecord(name, schema, record), schema)),
    ]);
    return { ...headOf(app, store), ...Object.fromEntries(collections) };
  }

  function expectedHead(store: AppStore, { expectedVersion }: Change) {
    const head = headOf(app, store);
    if (expectedVersion === undefined || expectedVersion === head.version) return head;
    throw new AppError(
      "VERSION_CONFLICT",
      `Expected version ${expectedVersion}, but the state has version ${head.version}.`,
      {
        expectedVersion,
        actualVersion: head.version,
      },
    );
  }

  /**
   * Runs the actions, and returns their results and the inputs to record in the audit. Call it inside a transaction.
   */
  function runActions(store: AppStore, { actor, projectDir }: Call, { operations, batch }: Change, now: string) {
    const secrets = new Secrets();
    const steps = operations.map(({ action, input }, index) => {
      try {
        const defined = app.actions[action];
        if (!defined) throw new AppError("NOT_FOUND", `There is no action ${action}.`);
        const audited = structuredClone(withoutSecrets(secrets, input, defined.input));
        const state = collectionsOf(app, store, secrets, !defined.readOnly);
        const output = defined.run(structuredClone(input), { state, now, actor, projectDir });
        if (output instanceof Promise) {
          output.catch(() => {});
          throw new AppError("INTERNAL", `${action} is async, but runs in a transaction. Use wrapApp for such work.`);
        }
        return { action, input: audited, output: publicOutput(secrets, action, defined.output, output) };
      } catch (error) {
        throw batch ? withOperationIndex(index, publicError(secrets, error)) : publicError(secrets, error);
      }
    });
    const results = steps.map(({ action, output }) => ({ action, ...secrets.mask(output) }));
    const inputs: Operation[] = steps.map(({ action, input }) => ({ action, input: secrets.mask(input) }));
    return batch
      ? { result: { atomic: true, results }, audited: { action: "apply_app_operations", operations: inputs } }
      : { result: results[0], audited: inputs[0] };
  }

  /** Applies a change and records it in the audit. Call it inside a write transaction. */
  function apply(store: AppStore, call: Call, change: Change): Json {
    const { version: beforeVersion, schemaVersion } = expectedHead(store, change);
    const { mutationId = newId(), dryRun } = change;
    const [afterVersion, timestamp] = [beforeVersion + 1, new Date().toISOString()];
    const { result, audited } = runActions(store, call, change, timestamp);
    store.advance(
      { version: afterVersion, schemaVersion, updatedAt: timestamp },
      { mutationId, ...audited, beforeVersion, afterVersion, timestamp, actor: call.actor },
    );
    const outcome = { ok: true, ...result, dryRun, mutationId, beforeVersion, afterVersion };
    if (dryRun) throw new Preview({ ...outcome, previewState: stateOf(store) });
    return { ...outcome, statePath: pathOf(call) };
  }

  function runReadOnly(store: AppStore, call: Call, change: Change): Json {
    const { version } = expectedHead(store, change);
    const { result } = runActions(store, call, change, new Date().toISOString());
    return { ok: true, ...result, dryRun: false, beforeVersion: version, afterVersion: version };
  }

  return {
    capabilities: async () => ({ supports }),
    async read(call, knownEtag) {
      const store = await storeOf(call);
      return store.db.read(() => {
        const { version, updatedAt } = headOf(app, store);
        const etag = `${version}@${updatedAt ?? ""}`;
        const statePath = pathOf(call);
        const storage = { storageDir: dirname(statePath), statePath, eventsPath: statePath };
        return etag === knownEtag ? undefined : { state: stateOf(store), storage, etag };
      });
    },
    untilChanged: ({ signal }) => sleep(POLL_MS, undefined, { signal }),
    async perform(call, change) {
      const reads = change.operations.every(({ action }) => app.actions[action]?.readOnly);
      const store = await storeOf(call, reads || change.dryRun ? openStoreIfThere : openStore);
      if (reads) return store.db.read(() => runReadOnly(store, call, change));
      return store.db
        .write(() => store.replays.once(keyOf(change), change.operations, () => apply(store, call, change)))
        .catch((thrown) => (thrown instanceof Preview ? thrown.result : Promise.reject(thrown)));
    },
    wasApplied: async (call, change) => Boolean((await storeOf(call)).replays.find(keyOf(change), change.operations)),
    events: async (call, sinceVersion, limit) => (await storeOf(call)).events(sinceVersion, limit),
  };
}
