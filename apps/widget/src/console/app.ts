import { wrapApp } from "@opal/mcp-kit/definition";
import { controlActions } from "./control-actions.ts";
import { followDaemons } from "./live-state.ts";
import { readActions } from "./read-actions.ts";
import type { Viewer } from "./viewer.ts";

const about = {
  id: "opal-console",
  name: "Opal",
  description: "Opal's agents, requests, messages, threads, tasks and sessions.",
};

/** The console that an agent's host shows. It has no access to the bridge, and no action that changes anything. */
export function agentConsole(evidence: Viewer["evidence"]) {
  const viewer = { evidence };
  return wrapApp({ ...about, ...followDaemons(viewer), actions: (action) => readActions(action, viewer) });
}

/** The console that `opal ui` shows, in which the user can also control agents. */
export const humanConsole = (viewer: Required<Viewer>) =>
  wrapApp({
    ...about,
    ...followDaemons(viewer),
    actions: (action) => ({ ...readActions(action, viewer), ...controlActions(action, viewer) }),
  });

export type ConsoleApp = ReturnType<typeof humanConsole>;
