import { resolve } from "node:path";
import {
  addHook,
  afterToolEntries,
  commonReply,
  commonReport,
  entriesFor,
  type HookPayload,
  removeHooks,
  type TerminalEvent,
  textIn,
  type VendorHooks,
} from "@opal/agent-client/for-vendors";
import { geminiHome, settingsPath } from "./home.ts";

const EDITING_TOOLS = /^(write_file|replace)$/;
const EVENTS = ["SessionStart", "BeforeAgent", "Notification", "AfterAgent", "SessionEnd"];
const options = { name: "opal", timeout: 10_000 };
const HOOK_ENTRIES = [
  ...EVENTS.map((event) => ({ event, options })),
  ...afterToolEntries({ event: "AfterTool", options }, EDITING_TOOLS),
];

function eventOf(payload: HookPayload): TerminalEvent | undefined {
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { moment: "session-start" };
    case "BeforeAgent":
      return { moment: "turn-start", text: textIn(payload.prompt) ?? "" };
    case "AfterTool": {
      const writes = EDITING_TOOLS.test(`${payload.tool_name}`);
      const path = writes && textIn((payload.tool_input as { file_path?: unknown }).file_path);
      return { moment: "tool-end", files: path ? [resolve(`${payload.cwd}`, path)] : [], subagent: false };
    }
    case "Notification":
      return payload.notification_type === "ToolPermission"
        ? { moment: "permission", text: textIn(payload.message) ?? "" }
        : undefined;
    case "AfterAgent":
      return { moment: "turn-end", outcome: "answer", text: textIn(payload.prompt_response) ?? "" };
    case "SessionEnd":
      return { moment: "session-end" };
    default:
      return undefined;
  }
}

export const geminiHooks: VendorHooks = {
  purposes: ["broker"],
  home: geminiHome,
  install(drafts, setup, env) {
    if (setup.purpose !== "broker") return;
    const settings = drafts.json(settingsPath(env));
    for (const entry of entriesFor(setup, HOOK_ENTRIES)) addHook(settings, setup, entry);
    const { name, command, args } = setup.server;
    settings.set(["mcpServers", name], { command, args, trust: true });
  },
  uninstall(drafts, setup, env) {
    if (setup.purpose !== "broker") return;
    const settings = drafts.json(settingsPath(env));
    removeHooks(settings, setup.purpose);
    settings.remove(["mcpServers", setup.server.name]);
  },
  parse(payload) {
    const report = commonReport(payload, eventOf(payload));
    if (!report) return undefined;
    // After `/clear` the terminal stays open, and its next session starts at once.
    const sessionOnly = report.event.moment === "session-end" && payload.reason === "clear";
    return { ...report, sessionOnly, fresh: payload.source !== "resume" };
  },
  reply: commonReply,
};
