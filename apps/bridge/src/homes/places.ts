import { createHash } from "node:crypto";
import { join, resolve } from "node:path";
import type { AgentSettings, HomeDescription } from "@opal/client";
import { type Env, loadConfig, OpalError, userHome } from "@opal/core";
import { resolveProvider, type VendorHome } from "@opal/vendors";

export type HomeChoice = Pick<AgentSettings, "provider" | "home" | "cdpEndpoint">;

/** Opal's home, and the environment of the process that runs in it. */
export interface Host {
  home: string;
  env: Env;
}

/** An id may be an address or a login, so no path shows it. This also keeps `..` and case out of play. */
const level = (kind: string, id: string | undefined) =>
  id === undefined ? [] : [kind, createHash("sha256").update(id).digest("hex").slice(0, 24)];

function scopeOf({ home = {}, cdpEndpoint }: HomeChoice): HomeDescription["scope"] {
  if (home.path) return "explicit";
  if (home.scope) return home.scope;
  if (home.conversationId || cdpEndpoint) return "conversation";
  return home.userId || home.projectId ? "user" : "default";
}

export const providerOf = ({ home, env }: Host, name: string, program?: string) =>
  resolveProvider(name, loadConfig(home), env, program);

export const layoutOf = (host: Host, provider: string): VendorHome | undefined => providerOf(host, provider).home;

/** The home that the vendor's program has when the user runs it. */
export function usualHome(host: Host, provider: string, { variable, usual }: VendorHome): string {
  const { env } = providerOf(host, provider);
  return resolve(env[variable] || join(userHome(env), usual));
}

/** Says where an agent's home is, and makes nothing. `conversation` stands in for a missing conversation id. */
export function locateHome(host: Host, choice: HomeChoice, conversation: string): HomeDescription {
  const { provider, home: { path, userId, projectId, conversationId = conversation } = {} } = choice;
  const scope = scopeOf(choice);
  const layout = layoutOf(host, provider);
  const at = (path: string | undefined) => ({
    scope,
    path,
    browserTools: scope === "conversation" && Boolean(choice.cdpEndpoint),
  });
  if (scope === "default") return at(layout && usualHome(host, provider, layout));
  if (!layout) {
    throw new OpalError("unsupported", `Opal does not know how to give the provider ${provider} another home.`, {
      hint: "Leave out home and cdpEndpoint, and set its own variable with env.",
    });
  }
  if (path) return at(resolve(path));
  if (scope === "explicit") throw new OpalError("invalid_input", "home.path: the scope explicit needs a path");
  if (scope === "user" && !userId) throw new OpalError("invalid_input", "home.userId: the scope user needs a user id");
  const levels = [
    ...level("users", userId),
    ...level("projects", projectId),
    ...level("conversations", scope === "conversation" ? conversationId : undefined),
  ];
  // The last level keeps a home from lying inside another.
  return at(join(host.home, "homes", provider, ...(scope === "shared" ? ["shared"] : [...levels, "home"])));
}
