import { dirname } from "node:path";
import { join, quote, split } from "shlex";
import type { HookSet } from "../hooks.ts";
import type { Keys, SettingsFile, Value } from "./file.ts";

// The layout that Claude Code began and others took over: `hooks.EVENT[].hooks[].command`.

export type NamedCommand = Pick<HookSet, "name" | "command">;

export const markOf = (name: string) => `opal-${name}`;

/** A line that every common shell runs, and that does nothing once Opal has been uninstalled. */
export function shellLine({ command: [node, script, ...args] }: NamedCommand): string {
  // By the PATH, since an upgrade of Node takes its old folder away.
  const path = `PATH=${quote(dirname(node))}:"$PATH"`;
  return `test -f ${quote(script)} && env ${path} node ${join([script, ...args])} 2>/dev/null || true`;
}

export const hookCommand = (hooks: NamedCommand) => `${shellLine(hooks)} # ${markOf(hooks.name)}`;

export interface HookPlace {
  event: string;
  group: number;
  index: number;
}

export const keysOf = ({ event, group, index }: HookPlace): Keys => ["hooks", event, group, "hooks", index];

/** Where the hooks of this name stand in the file. */
export function placesOf(file: SettingsFile, name: string): HookPlace[] {
  return Object.entries(file.get(["hooks"]) ?? {}).flatMap(([event, groups]) =>
    (Array.isArray(groups) ? groups : []).flatMap((each: { hooks?: unknown } | null, group) =>
      (Array.isArray(each?.hooks) ? each.hooks : []).flatMap((hook: { command?: unknown } | null, index) =>
        String(hook?.command).endsWith(` # ${markOf(name)}`) ? [{ event, group, index }] : [],
      ),
    ),
  );
}

/** The folders in which the file's hooks of this name look for Node first. */
export function nodeFoldersOf(file: SettingsFile, name: string): string[] {
  return placesOf(file, name).flatMap((place) => {
    const [, quoted] = / env PATH=(.+?):"\$PATH" node /.exec(String(file.get([...keysOf(place), "command"]))) ?? [];
    return quoted ? split(quoted) : [];
  });
}

export interface HookEntry {
  event: string;
  matcher?: string;
  options: { [key: string]: Value };
}

/** Adds a hook after the user's own, or brings its command up to date where it stands. */
export function addHook(file: SettingsFile, hooks: NamedCommand, { event, matcher, options }: HookEntry): HookPlace {
  const command = hookCommand(hooks);
  const found = placesOf(file, hooks.name).find((place) => place.event === event);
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

export function removeHooks(file: SettingsFile, name: string): void {
  for (const place of placesOf(file, name).toReversed()) removeHook(file, place);
}
