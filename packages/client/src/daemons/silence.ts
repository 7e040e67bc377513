import { OpalError } from "@opal/core";
import type { DaemonName } from "./places.ts";

/** A daemon that leaves a trivial request unanswered for this long counts as frozen. */
const FROZEN_AFTER_SECONDS = 10;
const PROBE_EVERY_SECONDS = 10;

/** Makes a trivial request of a daemon. Any outcome shows that the daemon is not frozen, even a refusal. */
type Probe = (signal: AbortSignal) => Promise<unknown>;

export const notAnswering = (name: DaemonName) =>
  new OpalError("unavailable", `The ${name} does not answer.`, { hint: `Run \`opal ${name} stop\`, then try again.` });

/**
 * Distinguishes a slow call from a frozen daemon. It probes the daemon while the call is open, and calls `onSilence` if
 * a probe gets no answer. Returns a function that stops the probing.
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
  // Count ticks and not clock time, so that the daemon is not blamed for time in which this process was suspended.
  const ticker = setInterval(() => {
    if (--secondsLeft > 0) return;
    if (probing) {
      end();
      return onSilence();
    }
    probing = new AbortController();
    secondsLeft = FROZEN_AFTER_SECONDS;
    probe(probing.signal).then(answered, answered);
  }, 1000).unref();
  return end;
}

/** Resolves when the bridge at `url` answers. The request has no token, so the answer is a refusal. */
export function probeBridge(url: string, signal: AbortSignal): Promise<void> {
  const { get } = process.getBuiltinModule("node:http");
  return new Promise((resolve, reject) => {
    get(url, { signal, agent: false }, (response) => {
      response.on("error", () => {}).resume();
      resolve();
    }).on("error", reject);
  });
}
