import type { StartOptions } from "@opal/agent-client/for-vendors";
import type { AccountStatus, EffectiveConfig } from "./protocol.ts";
import { withAppServer } from "./single-request.ts";

/** Whether Codex has the login or the key that its model provider needs. Resolves with nothing if it names neither. */
export function hasLogin(program: Pick<StartOptions, "command" | "cwd" | "env">): Promise<boolean | undefined> {
  return withAppServer(program, async (peer) => {
    const { config } = await peer.request<{ config: EffectiveConfig }>("config/read", { cwd: program.cwd });
    const keyVariable = config.model_providers?.[config.model_provider ?? ""]?.env_key;
    if (keyVariable) return Boolean(program.env[keyVariable]?.trim());
    const { account, requiresOpenaiAuth } = await peer.request<AccountStatus>("account/read", { refreshToken: false });
    if (account) return true;
    return requiresOpenaiAuth ? false : undefined;
  });
}
