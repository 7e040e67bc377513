import { useAppState } from "@opal/mcp-kit/react";
import { type CSSProperties, useSyncExternalStore } from "react";
import { bridge } from "../server.ts";

type Tone = "good" | "active" | "warn" | "bad" | "off";

/** The colour of each state of an agent, message, post or task, and its label where that differs from its name. */
const STATES: Record<string, [Tone, string?]> = {
  idle: ["good"],
  online: ["good"],
  busy: ["active", "working"],
  unreachable: ["warn"],
  awaiting_input: ["warn", "needs you"],
  stopped: ["off", "resting"],
  in_flight: ["warn", "waiting"],
  accepted: ["active", "delivered"],
  outcome_unknown: ["warn", "unconfirmed"],
  read: ["good"],
  answered: ["good"],
  expired: ["bad"],
  failure: ["bad"],
  working: ["active"],
  awaiting_answer: ["warn", "has a question"],
  completed: ["good"],
  failed: ["bad"],
  timed_out: ["bad", "timed out"],
  action: ["active"],
  blocker: ["bad"],
  decision: ["good"],
};

export function Badge({ state }: { state: string }) {
  const [tone, label = state] = STATES[state] ?? ["off"];
  return (
    <span className="badge" data-tone={tone}>
      {label}
    </span>
  );
}

/** Shows the first letter of a name, in the vendor's colour if the vendor has one. */
export function Avatar({ name, provider = name }: { name: string; provider?: string | undefined }) {
  const hue = useAppState(bridge).state?.vendorHues[provider];
  return (
    <span
      className="avatar"
      data-provider={provider}
      data-has-hue={typeof hue === "number"}
      style={{ "--hue": hue } as CSSProperties}
      aria-hidden="true"
    >
      {name === "opal" ? <i className="gem" /> : [...name][0]?.toUpperCase()}
    </span>
  );
}

const MINUTE_MS = 60_000;

function everyMinute(tick: () => void): () => void {
  const timer = setInterval(tick, MINUTE_MS);
  return () => clearInterval(timer);
}

function ageOf(at: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(at)) / MINUTE_MS);
  if (minutes < 1) return "now";
  if (minutes < 60) return `${minutes} min`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h`;
  return new Date(at).toLocaleDateString(undefined, { day: "numeric", month: "short" });
}

export function Age({ at }: { at: string }) {
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()}>
      {useSyncExternalStore(everyMinute, () => ageOf(at))}
    </time>
  );
}

export function Folder({ path }: { path: string }) {
  return <span title={path}>{path.split("/").at(-1) || path}</span>;
}

const compact = new Intl.NumberFormat("en", { notation: "compact" });

export const counted = (count: number, noun: string) => `${compact.format(count)} ${noun}${count === 1 ? "" : "s"}`;
