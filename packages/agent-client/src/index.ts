export type {
  DriverEvent,
  McpServer,
  PermissionRequest,
  QuestionRequest,
  RunningAgent,
  TurnOutcome,
} from "./driver.ts";
export type { Additions, Channel, HookReport, HookSetup, TerminalReport, VendorHooks } from "./hooks.ts";
export { endProcessTree, type ProcessTree } from "./process-tree.ts";
export { runInTerminal } from "./run-in-terminal.ts";
export { runToEnd } from "./run-to-end.ts";
export type { Installation } from "./settings/plan.ts";
export { terminalEvent } from "./terminal-event.ts";
export { IDENTITY_VARIABLE, TREE_VARIABLE } from "./variables.ts";

export const loadSettingsPlanner = () => import("./settings/plan.ts");
export type { Image, PermissionAnswer } from "./driver.ts";
