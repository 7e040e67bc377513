import { loadConfig, opalHome, userHome } from "@opal/core";
import { resolveProvider, withoutAgentVariables } from "@opal/vendors";

export async function renameSession(agent: string, sessionId: string, name: string): Promise<void> {
  const env = withoutAgentVariables(process.env);
  const { vendor, command } = resolveProvider(agent, loadConfig(opalHome(env)), env);
  await vendor?.renameSession?.({ command: command(), env, cwd: userHome(env) }, sessionId, name);
}
