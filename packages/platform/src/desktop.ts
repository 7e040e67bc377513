import { existsSync } from "node:fs";
import { join } from "node:path";

type Variables = Record<string, string | undefined>;

/** The texts are the script's arguments, so nothing in them is ever read as AppleScript. */
const APPLE_SCRIPT = ["on run argv", "display notification (item 2 of argv) with title (item 1 of argv)", "end run"];

/** notify-send resolves backslash escapes in the body, and the desktop then reads it as markup. */
const withoutMarkup = (text: string) =>
  text.replaceAll("\\", "\\\\").replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/**
 * Finds the desktop's message bus for a daemon that was started without its address, as by an agent's MCP server. A
 * process with a HOME other than the account's is meant to be kept apart, so it does not get the account's bus.
 */
function sessionBusAddress(env: Variables): string | undefined {
  if (env.DBUS_SESSION_BUS_ADDRESS) return env.DBUS_SESSION_BUS_ADDRESS;
  let folder = env.XDG_RUNTIME_DIR;
  if (!folder) {
    const { uid, homedir } = process.getBuiltinModule("node:os").userInfo();
    if (env.HOME !== homedir) return undefined;
    folder = `/run/user/${uid}`;
  }
  const socket = join(folder, "bus");
  return existsSync(socket) ? `unix:path=${socket}` : undefined;
}

/** Returns the command that shows a notification on this system's desktop, and the environment to run it in. */
export function desktopNotification(
  title: string,
  body: string,
  env: Variables,
  system: NodeJS.Platform = process.platform,
): { command: string[]; env: Variables } {
  if (system === "darwin")
    return { command: ["osascript", ...APPLE_SCRIPT.flatMap((line) => ["-e", line]), "--", title, body], env };
  return {
    command: ["notify-send", "--app-name=Opal", "--", title, withoutMarkup(body)],
    env: { ...env, DBUS_SESSION_BUS_ADDRESS: sessionBusAddress(env) },
  };
}
