import { VERSION } from "@opal/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { buildOf, isOutdated } from "../src/daemons/lifecycle.ts";
import { watchForSilence } from "../src/daemons/silence.ts";

const own = buildOf("broker");

test.for([
  ["of this very build", { version: VERSION, build: own }, false],
  ["whose files were replaced by an older version's", { version: "999.0.0", build: { ...own, changedAt: 1 } }, true],
  ["of this version's release candidate", { version: `${VERSION}-rc.1` }, true],
  ["of a newer installation", { version: "999.0.0" }, false],
  ["whose installation is gone", { version: VERSION, build: { path: `${own.path}.gone`, changedAt: 1 } }, true],
])("whether a daemon %s is outdated", ([, record, expected]) => {
  expect(isOutdated("broker", record)).toBe(expected);
});

test.for([
  ["answers", () => Promise.resolve(), 0],
  ["refuses", () => Promise.reject(new Error("No.")), 0],
  ["ignores", () => new Promise(() => {}), 1],
])("a daemon counts as frozen only if it is silent: one that %s each probe", async ([, probe, reports]) => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const onSilence = vi.fn();
  const stopWatching = watchForSilence(probe, onSilence);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(onSilence).toHaveBeenCalledTimes(reports);
  stopWatching();
  expect(vi.getTimerCount()).toBe(0);
});
