// Tells the person, outside any terminal, that something needs them or that a task of theirs has ended.
import { setTimeout as sleep } from "node:timers/promises";
import { type Config, clip, OpalError, printable, systemCode } from "@opal/core";
import { desktopNotification } from "@opal/platform";

/** What happens within this time shares a notification, and what is answered within it causes none. */
const GATHER_MS = 1000;
/** The pause after a notification. What happens meanwhile shares the next one. */
const PAUSE_MS = 4000;
const PROGRAM_TIMEOUT_MS = 30_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const MAX_LINES = 4;
const MAX_LINE_LENGTH = 200;

export interface Notification {
  /** The person is notified once for a key, however long it stays listed. */
  key: string;
  text: string;
  needsAnswer: boolean;
}

interface NotificationSource {
  changes: { current: string; after(known: string, waitMs: number, signal: AbortSignal): Promise<string> };
  config(): Config;
  /** Lists all that the person should know of now. */
  list(): Notification[];
}

function bodyOf(notifications: Notification[]): string {
  const lines = notifications
    .slice(0, MAX_LINES)
    .map(({ text }) => clip(printable(text.replace(/\s+/g, " ")), MAX_LINE_LENGTH));
  const more = notifications.length - lines.length;
  return [...lines, ...(more ? [`… and ${more} more. Run opal status.`] : [])].join("\n");
}

/** Starts the program that shows the notifications, and does not wait for it. */
function show(notifications: Notification[], settings: Config["notifications"]): void {
  if (!settings.enabled || (!settings.command && process.env.OPAL_DESKTOP === "off")) return;
  const title = notifications.some(({ needsAnswer }) => needsAnswer) ? "Opal needs you" : "Opal: a task has ended";
  const body = bodyOf(notifications);
  const { command, env } = settings.command
    ? { command: [...settings.command, title, body], env: process.env }
    : desktopNotification(title, body, process.env);
  const [program = "", ...args] = command;
  const { spawn } = process.getBuiltinModule("node:child_process");
  const child = spawn(program, args, { env, stdio: "ignore" });
  const limit = setTimeout(() => child.kill("SIGKILL"), PROGRAM_TIMEOUT_MS).unref();
  child.on("close", () => clearTimeout(limit));
  child.on("error", (error) => {
    // A machine without a desktop has no such program, which is no fault.
    if (settings.command || systemCode(error) !== "ENOENT")
      console.error(`The notification command could not be run: ${error.message}`);
  });
  child.unref();
}

/**
 * Notifies the person of whatever appears in the source's list. What is listed at the start was an earlier daemon's to
 * announce. Returns a function that ends the watching.
 */
export function watchForNotifications({ changes, config, list }: NotificationSource): () => void {
  const stopping = new AbortController();
  const { signal } = stopping;
  let edition = changes.current;
  let known = new Set(list().map(({ key }) => key));

  /** Returns whether there was anything new. */
  function announceNew(): boolean {
    edition = changes.current;
    try {
      const listed = list();
      const added = listed.filter(({ key }) => !known.has(key));
      known = new Set(listed.map(({ key }) => key));
      if (added.length) show(added, config().notifications);
      return added.length > 0;
    } catch (error) {
      console.error(`A notification could not be shown: ${OpalError.from(error).message}`);
      return false;
    }
  }

  async function watch(): Promise<void> {
    for (;;) {
      await changes.after(edition, LONGEST_TIMER_MS, signal);
      await sleep(GATHER_MS, undefined, { signal });
      if (announceNew()) await sleep(PAUSE_MS, undefined, { signal });
    }
  }

  watch().catch((error) => signal.aborted || console.error(error));
  return () => {
    stopping.abort();
    announceNew();
  };
}
