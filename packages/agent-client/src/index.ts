export type {
  DriverEvent,
  McpServer,
  PermissionRequest,
  QuestionRequest,
  RunningAgent,
  TurnOutcome,
} from "./driver.ts";
export type { HookCall, HookSet, VendorHooks } from "./hooks.ts";
export { endProcessTree, type ProcessTree } from "./process-tree.ts";

export type { Installation } from "./settings/plan.ts";
export type { Additions, Channel, TerminalReport } from "./terminal-kit.ts";
export { IDENTITY_VARIABLE, TREE_VARIABLE } from "./variables.ts";

export const loadSettingsPlanner = () => import("./settings/plan.ts");
export { runInTerminal } from "./terminal.ts";
