import type { Surroundings } from "@opal/client";
import type { Env } from "@opal/core";
import { withoutGitHookVariables } from "@opal/git";
import { vendors, withoutAgentVariables } from "@opal/vendors";
import type { Bridge } from "../context.ts";

const SYSTEM_VARIABLES = [
  "PATH",
  "HOME",
  "USER",
  "LOGNAME",
  "SHELL",
  "TERM",
  "TZ",
  "TMPDIR",
  "XDG_RUNTIME_DIR",
  "OPAL_HOME",
];
const LOCALE_VARIABLES = [
  "LANG",
  "LANGUAGE",
  "LC_ALL",
  "LC_CTYPE",
  "LC_COLLATE",
  "LC_MESSAGES",
  "LC_NUMERIC",
  "LC_TIME",
];
const CERTIFICATE_VARIABLES = ["SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE"];

/** The variables that any program needs in order to run, and those that turn telemetry off. */
const SAFE_VARIABLES = new Set([
  ...SYSTEM_VARIABLES,
  ...LOCALE_VARIABLES,
  ...CERTIFICATE_VARIABLES,
  "DO_NOT_TRACK",
  "DISABLE_TELEMETRY",
  ...[...vendors.values()].flatMap(({ privacyVariables = [] }) => privacyVariables),
]);

/**
 * Returns the bridge with the environment of the caller who started an agent or a task. Without a caller, it is
 * unchanged.
 */
export function withSurroundings(bridge: Bridge, surroundings: Surroundings | undefined): Bridge {
  if (!surroundings) return bridge;
  return {
    ...bridge,
    env: { ...withoutGitHookVariables(withoutAgentVariables(surroundings.env)), OPAL_HOME: bridge.home },
  };
}

const isProxyWithoutLogin = (name: string, value = "") => /^(https?|all|no)_proxy$/i.test(name) && !value.includes("@");

/**
 * Returns the variables that an agent inherits. An isolated agent gets only a fixed list, because a secret can have any
 * name.
 */
export function inheritedBy(env: Env, isolated: boolean): Env {
  if (!isolated) return withoutAgentVariables(env);
  return Object.fromEntries(
    Object.entries(env).filter(([name, value]) => SAFE_VARIABLES.has(name) || isProxyWithoutLogin(name, value)),
  );
}
