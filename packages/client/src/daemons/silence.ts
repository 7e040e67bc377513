import { OpalError } from "@opal/core";
import type { DaemonName } from "./places.ts";

/** A daemon that leaves a trivial request unanswered for this long counts as frozen. */
const PATIENCE_SECONDS = 10;
const PROBE_EVERY_SECONDS = 10;

/** Makes a trivial request of a daemon. Any outcome shows that the daemon is not frozen, even a refusal. */
type Probe = (signal: AbortSignal) => Promise<unknown>;

export const notAnswering = (name: DaemonName) =>
  new OpalError("unavailable", `The ${name} does not answer.`, { hint: `Run \`opal ${name} stop\`, then try again.` });

/**
 * Tells a long wait from a frozen daemon: probes it while a call is open, and calls `onSilence` if a probe gets no answer.
 * Returns the function that ends the watch.
 */
export function watchForSilence(probe: Probe, onSilence: () => void): () => void {
  let probing: AbortController | undefined;
  let secondsLeft = 1;
  const answered = () => {
    probing = undefined;
    secondsLeft = PROBE_EVERY_SECONDS;
  };
  const end = () => {
    clearInterval(ticker);
    probing?.abort();
  };
  // Ticks are counted, so that time in which this process was itself suspended is not held against the daemon.
  const ticker = setInterval(() => {
    if (--secondsLeft > 0) return;
    if (probing) {
      end();
      return onSilence();
    }
    probing = new AbortController();
    secondsLeft = PATIENCE_SECONDS;
    probe(probing.signal).then(answered, answered);
  }, 1000).unref();
  return end;
}

/** Resolves when the bridge at `url` has answered a request without a token, which it does by refusing it. */
export function probeBridge(url: string, signal: AbortSignal): Promise<void> {
  const { get } = process.getBuiltinModule("node:http");
  return new Promise((resolve, reject) => {
    get(url, { signal, agent: false }, (response) => {
      response.on("error", () => {}).resume();
      resolve();
    }).on("error", reject);
  });
}
