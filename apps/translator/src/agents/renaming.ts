import { type Env, loadConfig, opalHome, userHome } from "@opal/core";
import { resolveProvider, withoutAgentVariables } from "@opal/vendors";

export async function renameSession(agent: string, sessionId: string, name: string, sessionEnv: Env): Promise<void> {
  const env = withoutAgentVariables(sessionEnv);
  const { vendor, command } = resolveProvider(agent, loadConfig(opalHome(env)), env);
  await vendor?.renameSession?.({ command: command(), env, cwd: userHome(env) }, sessionId, name);
}
