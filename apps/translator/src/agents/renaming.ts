import { loadConfig, opalHome, userHome } from "@opal/core";
import { findProvider, vendors, withoutAgentVariables } from "@opal/vendors";

export async function renameSession(agent: string, sessionId: string, name: string): Promise<void> {
  const env = withoutAgentVariables(process.env);
  const { command } = findProvider(agent, loadConfig(opalHome(env)), env);
  await vendors.get(agent)?.renameSession?.({ command, env, cwd: userHome(env) }, sessionId, name);
}
