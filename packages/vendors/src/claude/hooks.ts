import { join, resolve } from "node:path";
import type { HookMoment, VendorHooks } from "@opal/agent-client/for-vendors";
import { addHook, type HookEntry, removeHooks } from "@opal/agent-client/for-vendors";
import { type Env, userHome } from "@opal/core";

const ENTRIES: Record<HookMoment, HookEntry> = {
  "session-resume": { event: "SessionStart", matcher: "resume", options: { timeout: 5 } },
  "turn-end": { event: "Stop", options: { async: true } },
  // Not async: Claude Code would leave before the hook had run.
  "session-end": { event: "SessionEnd", options: { timeout: 5 } },
};

const home = (env: Env) => resolve(env.CLAUDE_CONFIG_DIR || join(userHome(env), ".claude"));
export const settingsPath = (env: Env) => join(home(env), "settings.json");

export const claudeHooks: VendorHooks = {
  home,
  add(drafts, hooks, env) {
    for (const moment of hooks.moments) addHook(drafts.json(settingsPath(env)), hooks, ENTRIES[moment]);
  },
  remove: (drafts, name, env) => removeHooks(drafts.json(settingsPath(env)), name),
  read({ hook_event_name, session_id: sessionId, transcript_path: path, last_assistant_message: answer }, env) {
    const moment = (Object.keys(ENTRIES) as HookMoment[]).find((each) => ENTRIES[each].event === hook_event_name);
    return moment && sessionId
      ? { moment, sessionId, path, answer, pid: Number(env.CLAUDE_PID) || undefined }
      : undefined;
  },
  tell: (systemMessage) => JSON.stringify({ systemMessage }),
};
