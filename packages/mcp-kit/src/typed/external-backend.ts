import { newId } from "@opal/core";
import type { Backend, Json, Operation } from "../app/app.ts";
import { snapshotIfChanged, untilNextPoll } from "../app/etag.ts";
import { publicError, publicOutput, withoutSecrets } from "../app/redaction.ts";
import { Secrets } from "../app/secrets.ts";
import { AppError, type WrappedApp } from "../definition/index.ts";

/** The backend of an app from `wrapApp`, whose state lives outside the kit. */
export function externalBackend(app: WrappedApp): Backend {
  const supports = { dryRun: false, optimisticConcurrency: false, atomicBatch: false, auditEvents: false };
  const backend: Backend = {
    capabilities: async () => ({ supports }),
    async read(call, knownEtag) {
      const state = (await app.readState(call)) as Json;
      return snapshotIfChanged(
        { state: app.state ? withoutSecrets(new Secrets(), state, app.state) : state },
        knownEtag,
      );
    },
    untilChanged: (call) => app.untilChanged?.(call) ?? untilNextPoll(call),
    async perform(call, { operations, mutationId = newId() }) {
      const { action, input } = operations[0] as Operation;
      const defined = app.actions[action];
      if (!defined) throw new AppError("NOT_FOUND", `There is no action ${action}.`);
      const secrets = new Secrets();
      withoutSecrets(secrets, input, defined.input);
      try {
        const output = secrets.mask(publicOutput(secrets, action, defined.output, await defined.run(input, call)));
        return { ...output, ok: true, action, dryRun: false, ...(!defined.readOnly && { mutationId }) };
      } catch (error) {
        throw publicError(secrets, error);
      }
    },
    wasApplied: async () => false,
    events: async () => [],
  };
  // The replay guard needs SQLite, so it is loaded only for a call that has a `mutationId`.
  const guarded = async () => (await import("../app/replay-guard.ts")).withReplayGuard(app.id, backend);
  return {
    ...backend,
    perform: async (call, change) => (change.mutationId ? await guarded() : backend).perform(call, change),
    wasApplied: async (call, change) => Boolean(change.mutationId) && (await guarded()).wasApplied(call, change),
  };
}
