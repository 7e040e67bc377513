import { expect, test } from "vitest";
import { linesOfEvents } from "../src/console/output.ts";

test("an agent's output shows retries, notices, and how far an approval goes", () => {
  const events = [
    { type: "turn/retry", data: { reason: "overloaded", attempt: 2, maxAttempts: 10, delayMs: 1200 } },
    { type: "turn/retry", data: { reason: "waiting for network" } },
    { type: "agent/notice", data: { text: "There is no sandbox." } },
    { type: "permission/result", data: { decision: "allow", scope: "session", by: "client" } },
    { type: "permission/result", data: { decision: "allow", by: "policy" } },
  ];
  expect(linesOfEvents(events).map(({ text }) => text)).toEqual([
    "Retrying in 2 s (2 of 10): overloaded",
    "Retrying: waiting for network",
    "There is no sandbox.",
    "Allowed for this session",
  ]);
});
