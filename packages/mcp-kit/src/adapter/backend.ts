import type { Backend, Call, Capabilities, Change, Json, Operation } from "../app/app.ts";
import { snapshotIfChanged, untilNextPoll } from "../app/etag.ts";
import { publicError } from "../app/redaction.ts";
import { withReplayGuard } from "../app/replay-guard.ts";
import { Secrets } from "../app/secrets.ts";
import { AppError } from "../definition/errors.ts";
import type { Config } from "./config.ts";

type AuditEvent = Partial<Operation> & { operations?: Operation[]; beforeVersion?: number; afterVersion: number };

export interface Adapter {
  getCapabilities(): Promise<Partial<Capabilities>>;
  getState(request: Json): Promise<Json & { state: Json }>;
  executeAction(request: Json): Promise<Json>;
  applyOperations(request: Json): Promise<Json>;
  getEvents(request: Json): Promise<{ events: AuditEvent[] }>;
}

/** The backend of an app with an adapter of its own. */
export function adapterBackend(config: Config, adapter: Adapter): Backend {
  const actionOf = (name: unknown) => config.actions.find((action) => action.name === name);
  const publicOperation = <Entry extends Partial<Operation>>(secrets: Secrets, entry: Entry): Entry => ({
    ...entry,
    input: secrets.remove(entry.input, actionOf(entry.action)?.inputSchema),
  });
  const publicResult = (secrets: Secrets, result: Json) =>
    secrets.remove(result, actionOf(result.action)?.outputSchema);

  async function perform({ projectDir, actor }: Call, { operations, batch, ...controls }: Change): Promise<Json> {
    const secrets = new Secrets();
    for (const operation of operations) publicOperation(secrets, operation);
    const request = { projectDir, actor, ...controls };
    try {
      const given = await (batch
        ? adapter.applyOperations({ ...request, operations })
        : adapter.executeAction({ ...request, ...operations[0] }));
      const result = { ok: true, dryRun: controls.dryRun, ...(!batch && { action: operations[0]?.action }), ...given };
      return secrets.mask({
        ...publicResult(secrets, result),
        ...(Array.isArray(given?.results) && { results: given.results.map((each) => publicResult(secrets, each)) }),
        ...(given?.previewState !== undefined && {
          previewState: secrets.remove(given.previewState, config.stateSchema),
        }),
      });
    } catch (error) {
      throw publicError(secrets, error);
    }
  }

  /**
   * Reads a page of audit events. Agent Plugin Core's own adapter returns the newest matching events, so a limited page
   * may skip older ones. In that case all events are requested.
   */
  async function events({ projectDir }: Call, sinceVersion: number, limit: number): Promise<AuditEvent[]> {
    const fetchEvents = async (most: number) =>
      (await adapter.getEvents({ projectDir, sinceVersion, limit: most })).events;
    const skipsEvents = ([first]: AuditEvent[]) => (first?.beforeVersion ?? 0) > sinceVersion;
    let found = await fetchEvents(limit);
    if (skipsEvents(found)) found = await fetchEvents(Number.MAX_SAFE_INTEGER);
    if (skipsEvents(found)) {
      throw new AppError(
        "EVENTS_UNAVAILABLE",
        `The adapter gives no events before version ${found[0]?.beforeVersion}.`,
        {
          earliestSinceVersion: found[0]?.beforeVersion,
        },
      );
    }
    const secrets = new Secrets();
    const page = found.slice(0, limit).map((event) => ({
      ...publicOperation(secrets, event),
      ...(event.operations && { operations: event.operations.map((each) => publicOperation(secrets, each)) }),
    }));
    return secrets.mask(page);
  }

  const direct: Backend = {
    capabilities: async () => ({ supports: {}, ...(await adapter.getCapabilities()) }),
    async read({ projectDir }, knownEtag) {
      const read = await adapter.getState({ projectDir });
      return snapshotIfChanged({ ...read, state: new Secrets().remove(read.state, config.stateSchema) }, knownEtag);
    },
    untilChanged: untilNextPoll,
    wasApplied: async () => false,
    perform,
    events,
  };
  const guarded = withReplayGuard(config.appId, direct);
  const writes = ({ dryRun, operations }: Change) => !dryRun && !actionOf(operations[0]?.action)?.readOnly;
  return { ...guarded, perform: (call, change) => (writes(change) ? guarded : direct).perform(call, change) };
}
