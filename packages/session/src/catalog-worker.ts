import { type Env, type ErrorBody, installedFile, OpalError } from "@opal/core";
import { type CatalogQuery, listSessions } from "./catalog.ts";
import type { SessionFormat } from "./format.ts";
import type { Setting } from "./twins/registry.ts";

// The readers are synchronous, and a search may read gigabytes. A server therefore searches in a thread of its own.

type Query = Omit<CatalogQuery, keyof Setting> & Pick<Setting, "env">;
type Listing = ReturnType<typeof listSessions>;
type Answer = { listing: Listing } | { error: ErrorBody };

/** Like `listSessions`, with the formats that config.toml names, while this thread stays free. `signal` ends the search. */
export async function listSessionsInWorker(query: Query, signal?: AbortSignal): Promise<Listing> {
  signal?.throwIfAborted();
  const { Worker } = await import("node:worker_threads");
  // Run as a worker, the translator's program calls `answerListing`.
  const worker = new Worker(installedFile("opal-translator.js"), { workerData: { ...query, env: { ...query.env } } });
  const stop = () => void worker.terminate();
  signal?.addEventListener("abort", stop);
  try {
    const answer = await new Promise<Answer>((resolve, reject) => {
      worker.on("message", resolve).on("error", reject);
      worker.on("exit", () =>
        reject(signal?.reason ?? new OpalError("internal", "The search ended without an answer.")),
      );
    });
    if ("error" in answer) throw OpalError.fromJSON(answer.error);
    return answer.listing;
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
  }
}

/** The worker's side of `listSessionsInWorker`. */
export async function answerListing(
  query: Query,
  loadFormats: (env: Env) => Promise<SessionFormat[]>,
): Promise<Answer> {
  try {
    return { listing: listSessions({ ...query, formats: await loadFormats(query.env) }) };
  } catch (error) {
    return { error: OpalError.from(error).toJSON() };
  }
}
