import { wrapApp } from "@opal/mcp-kit/definition";
import { steeringActions } from "./control-actions.ts";
import { followDaemons } from "./live-state.ts";
import { lookingActions } from "./read-actions.ts";
import type { Viewer } from "./viewer.ts";

const about = {
  id: "opal-console",
  name: "Opal",
  description: "Opal's agents, requests, messages, threads, tasks and sessions.",
};

/** It has no bridge, and no action that changes anything. */
export function agentConsole(evidence: Viewer["evidence"]) {
  const viewer = { evidence };
  return wrapApp({ ...about, ...followDaemons(viewer), actions: (action) => lookingActions(action, viewer) });
}

export const humanConsole = (viewer: Required<Viewer>) =>
  wrapApp({
    ...about,
    ...followDaemons(viewer),
    actions: (action) => ({ ...lookingActions(action, viewer), ...steeringActions(action, viewer) }),
  });

export type ConsoleApp = ReturnType<typeof humanConsole>;
