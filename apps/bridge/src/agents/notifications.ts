import type { Notification } from "@opal/daemon";
import type { Roster } from "./roster.ts";

const TASK_CHILD = /^task-[\da-f]{8}(\.\d+)?$/;

/** Lists the agents' open requests. A task's question is left to the broker, which knows whom it is for. */
export function requestNotifications(roster: Roster): Notification[] {
  return roster.list().flatMap(({ name, requests }) =>
    requests.open
      .filter(({ kind }) => kind === "permission" || !TASK_CHILD.test(name))
      .map(({ requestId, kind, title }) => ({
        key: requestId,
        text: `${name} ${kind === "permission" ? "waits for your permission" : "asks"}: ${title}`,
        needsAnswer: true,
      })),
  );
}
