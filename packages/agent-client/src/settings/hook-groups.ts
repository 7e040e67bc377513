import { dirname } from "node:path";
import { join, quote, split } from "shlex";
import type { HookCommand, HookPurpose } from "../hooks.ts";
import type { Keys, SettingsFile, Value } from "./file.ts";

// Edits hooks in the layout that Claude Code introduced and other vendors have adopted: `hooks.EVENT[].hooks[].command`.

/** A hook's command, and the purpose that marks it as Opal's in the settings. */
export interface MarkedCommand {
  purpose: HookPurpose;
  hook: HookCommand;
}

export const markOf = (purpose: HookPurpose) => `opal-${purpose}`;

/** A line that every common shell runs, and that does nothing once Opal has been uninstalled. */
export function shellLine([node, script, ...args]: HookCommand): string {
  // Node is looked up on the PATH, because an upgrade of Node removes its old folder.
  const path = `PATH=${quote(dirname(node))}:"$PATH"`;
  return `test -f ${quote(script)} && env ${path} node ${join([script, ...args])} 2>/dev/null || true`;
}

/** The line as it is written into the settings. It must not change, because Codex trusts a hook by its hash. */
export const hookCommand = ({ purpose, hook }: MarkedCommand) => `${shellLine(hook)} # ${markOf(purpose)}`;

export interface HookPlace {
  event: string;
  group: number;
  index: number;
}

export const keysOf = ({ event, group, index }: HookPlace): Keys => ["hooks", event, group, "hooks", index];

/** The positions of Opal's hooks for this purpose in the file. */
export function placesOf(file: SettingsFile, purpose: HookPurpose): HookPlace[] {
  return Object.entries(file.get(["hooks"]) ?? {}).flatMap(([event, groups]) =>
    (Array.isArray(groups) ? groups : []).flatMap((each: { hooks?: unknown } | null, group) =>
      (Array.isArray(each?.hooks) ? each.hooks : []).flatMap((hook: { command?: unknown } | null, index) =>
        String(hook?.command).endsWith(` # ${markOf(purpose)}`) ? [{ event, group, index }] : [],
      ),
    ),
  );
}

/** The folders in which the file's hooks for this purpose look for Node first. */
export function nodeFoldersOf(file: SettingsFile, purpose: HookPurpose): string[] {
  return placesOf(file, purpose).flatMap((place) => {
    const [, quoted] = / env PATH=(.+?):"\$PATH" node /.exec(String(file.get([...keysOf(place), "command"]))) ?? [];
    return quoted ? split(quoted) : [];
  });
}

export interface HookEntry {
  event: string;
  matcher?: string;
  options: { [key: string]: Value };
}

/** Adds a hook after the user's own, or updates its command if the hook is already there. */
export function addHook(file: SettingsFile, marked: MarkedCommand, { event, matcher, options }: HookEntry): HookPlace {
  const command = hookCommand(marked);
  const found = placesOf(file, marked.purpose).find((place) => place.event === event);
  if (found) {
    file.set([...keysOf(found), "command"], command);
    return found;
  }
  const group = file.list(["hooks", event]).length;
  file.set(["hooks", event, group], { ...(matcher && { matcher }), hooks: [{ type: "command", command, ...options }] });
  return { event, group, index: 0 };
}

export function removeHook(file: SettingsFile, place: HookPlace): void {
  const group = ["hooks", place.event, place.group];
  file.remove(file.list([...group, "hooks"]).length > 1 ? keysOf(place) : group);
}

export function removeHooks(file: SettingsFile, purpose: HookPurpose): void {
  for (const place of placesOf(file, purpose).toReversed()) removeHook(file, place);
}
