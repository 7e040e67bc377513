import { withLock } from "@opal/store";
import pLimit, { type LimitFunction } from "p-limit";
import { AppError } from "../definition/errors.ts";
import type { Backend, Call, Change, Json } from "./app.ts";
import { prepareStorage, storagePath } from "./projects.ts";
import { openStore, openStoreIfThere } from "./stores.ts";

const LOCK_TIMEOUT_MS = 30_000;

/** One queue for each lock file, so that the changes of this process take the lock in the order of their arrival. */
const queues = new Map<string, LimitFunction>();

const keyOf = ({ mutationId }: Change, operation: "begun" | "change") => ({ scope: "", operation, id: mutationId });

function runExclusively(path: string, { signal }: Call, work: () => Promise<Json>): Promise<Json> {
  const deadline = Date.now() + LOCK_TIMEOUT_MS;
  const queue = queues.get(path) ?? pLimit(1);
  queues.set(path, queue);
  const onTimeout = () => new AppError("DEPENDENCY_UNAVAILABLE", "Another change has been running for 30 s.");
  // Time spent in the queue counts towards the timeout.
  return queue(() => withLock(path, { timeoutMs: deadline - Date.now(), onTimeout, signal }, work));
}

/**
 * Adds two guarantees to a backend whose state lives outside the kit. Changes in a project run one at a time, across
 * processes, so that a version check still holds at the write. A change with a `mutationId` is applied at most once.
 */
export function withReplayGuard(appId: string, backend: Backend): Backend {
  const pathOf = ({ projectDir }: Call, name: string) => storagePath(projectDir, appId, name);

  async function performOnce(call: Call, change: Change): Promise<Json> {
    const { db, replays } = await openStore(call.projectDir, pathOf(call, "replays.db"));
    const [begun, done] = [keyOf(change, "begun"), keyOf(change, "change")];
    const earlierResult = replays.find<Json>(done, change.operations);
    if (earlierResult) return earlierResult;
    // The application's commit and the kit's record of it cannot share a transaction. A change that was begun but never
    // recorded as done may therefore have been applied.
    if (replays.find(begun, change.operations)) {
      throw new AppError(
        "PARTIAL_FAILURE",
        `The server stopped during ${change.mutationId}, which may have been applied.`,
        {
          hint: "Read the state. If the change is missing, make it under a new mutationId.",
        },
      );
    }
    await db.write(() => replays.once(begun, change.operations, () => ({})));
    const result = await backend.perform(call, change).catch(async (error) => {
      await db.write(() => replays.forget(begun));
      throw error;
    });
    return db.write(() => replays.once(done, change.operations, () => result));
  }

  return {
    ...backend,
    perform: (call, change) =>
      runExclusively(prepareStorage(call.projectDir, pathOf(call, "lock")), call, () =>
        change.mutationId ? performOnce(call, change) : backend.perform(call, change),
      ),
    async wasApplied(call, change) {
      const { replays } = await openStoreIfThere(call.projectDir, pathOf(call, "replays.db"));
      return Boolean(replays.find(keyOf(change, "change"), change.operations));
    },
  };
}
