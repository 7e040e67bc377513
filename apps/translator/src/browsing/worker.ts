import { parentPort, workerData } from "node:worker_threads";
import { answerListing } from "@opal/session";
import { loadFormats } from "@opal/vendors/formats";

/** Answers the one search for which a server started this worker thread. */
export async function serveSearch(): Promise<void> {
  parentPort?.postMessage(await answerListing(workerData, loadFormats));
}
