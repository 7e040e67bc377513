import type { Surroundings } from "@opal/client";
import type { Env } from "@opal/core";
import { withoutAgentVariables } from "@opal/vendors";
import type { Bridge } from "../context.ts";

/** What any program needs in order to run here, and the user's wish for no telemetry. */
const HARMLESS = new Set([
  ...["PATH", "HOME", "USER", "LOGNAME", "SHELL", "TERM", "TZ", "TMPDIR", "XDG_RUNTIME_DIR", "OPAL_HOME"],
  ...["LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_COLLATE", "LC_MESSAGES", "LC_NUMERIC", "LC_TIME"],
  ...["SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE"],
  ...["DO_NOT_TRACK", "DISABLE_TELEMETRY", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC"],
]);

/** With these git tells its hooks which repository and index they are about. */
const REPOSITORY =
  /^GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|PREFIX|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|AUTHOR_DATE)$/;

/** A bridge or an agent that a git hook has started outlives that hook, and may work in other repositories. */
export function withoutRepository(env: Env): Env {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !REPOSITORY.test(name)));
}

/** The bridge as one agent or task sees it: with its caller's variables. Without a caller, the bridge's own hold. */
export function withSurroundings(bridge: Bridge, surroundings: Surroundings | undefined): Bridge {
  if (!surroundings) return bridge;
  return { ...bridge, env: { ...withoutRepository(withoutAgentVariables(surroundings.env)), OPAL_HOME: bridge.home } };
}

const isProxyWithoutLogin = (name: string, value = "") => /^(https?|all|no)_proxy$/i.test(name) && !value.includes("@");

/** What an agent gets of its caller's environment. A secret can have any name, so an isolated one gets a fixed list. */
export function inheritedBy(env: Env, isolated: boolean): Env {
  if (!isolated) return withoutAgentVariables(env);
  return Object.fromEntries(
    Object.entries(env).filter(([name, value]) => HARMLESS.has(name) || isProxyWithoutLogin(name, value)),
  );
}
