import { createHash } from "node:crypto";
import { join, resolve } from "node:path";
import type { AgentSettings, HomeDescription } from "@opal/client";
import { type Env, loadConfig, OpalError, userHome } from "@opal/core";
import { resolveProvider, type VendorHome } from "@opal/vendors";

export type HomeChoice = Pick<AgentSettings, "provider" | "home" | "cdpEndpoint">;

/** Opal's home, and the environment of the process that runs in it. */
export interface HomeContext {
  home: string;
  env: Env;
}

/** Ids are hashed because they may be email addresses or logins. Hashing also makes `..` and letter case harmless. */
const hashedFolder = (kind: string, id: string | undefined) =>
  id === undefined ? [] : [kind, createHash("sha256").update(id).digest("hex").slice(0, 24)];

function scopeOf({ home = {}, cdpEndpoint }: HomeChoice): HomeDescription["scope"] {
  if (home.path) return "explicit";
  if (home.scope) return home.scope;
  if (home.conversationId || cdpEndpoint) return "conversation";
  return home.userId || home.projectId ? "user" : "default";
}

export const providerOf = ({ home, env }: HomeContext, name: string, program?: string) =>
  resolveProvider(name, loadConfig(home), env, program);

export const layoutOf = (context: HomeContext, provider: string): VendorHome | undefined =>
  providerOf(context, provider).home;

/** The home that the vendor's program has when the user runs it. */
export function usualHome(context: HomeContext, provider: string, { variable, usual }: VendorHome): string {
  const { env } = providerOf(context, provider);
  return resolve(env[variable] || join(userHome(env), usual));
}

/**
 * Works out where an agent's home is, without creating it. `conversation` is used if the settings have no conversation
 * id.
 */
export function locateHome(context: HomeContext, choice: HomeChoice, conversation: string): HomeDescription {
  const { provider, home: { path, userId, projectId, conversationId = conversation } = {} } = choice;
  const scope = scopeOf(choice);
  const layout = layoutOf(context, provider);
  const at = (path: string | undefined) => ({
    scope,
    path,
    browserTools: scope === "conversation" && Boolean(choice.cdpEndpoint),
  });
  if (scope === "default") return at(layout && usualHome(context, provider, layout));
  if (!layout) {
    throw new OpalError("unsupported", `Opal does not know how to give the provider ${provider} another home.`, {
      hint: "Leave out home and cdpEndpoint, and set its own variable with env.",
    });
  }
  if (path) return at(resolve(path));
  if (scope === "explicit") throw new OpalError("invalid_input", "home.path: the scope explicit needs a path");
  if (scope === "user" && !userId) throw new OpalError("invalid_input", "home.userId: the scope user needs a user id");
  const levels = [
    ...hashedFolder("users", userId),
    ...hashedFolder("projects", projectId),
    ...hashedFolder("conversations", scope === "conversation" ? conversationId : undefined),
  ];
  // The final `home` folder keeps one home from being inside another.
  return at(join(context.home, "homes", provider, ...(scope === "shared" ? ["shared"] : [...levels, "home"])));
}
