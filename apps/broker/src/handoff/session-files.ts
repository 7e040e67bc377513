// This is a module of its own, so that the broker loads the session formats only when it takes a snapshot.
import { type Env, loadConfig } from "@opal/core";
import { findSession } from "@opal/session";
import { resolveProvider } from "@opal/vendors";
import { builtInFormats } from "@opal/vendors/formats";

export { snapshotSession, stampOf } from "@opal/session";
export { builtInFormats };

/** Finds an agent's session, first in the home that config.toml gives its provider and then in that of `env`. */
export function findSessionOf(provider: string, source: string, opalHome: string, env: Env = process.env) {
  return findSession(source, env, builtInFormats, [resolveProvider(provider, loadConfig(opalHome), env).env]);
}
