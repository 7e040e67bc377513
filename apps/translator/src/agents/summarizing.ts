import { note } from "@opal/cli";
import { loadConfig, OpalError, opalHome } from "@opal/core";
import { resolveProvider, withoutAgentVariables } from "@opal/vendors";

/** Has an agent answer the prompt in a new read-only session, so that the user's own is not touched. */
export async function summarizeWith(agent: string, prompt: string): Promise<string> {
  const env = withoutAgentVariables(process.env);
  note(`${agent} is writing the summary…`);
  const running = await resolveProvider(agent, loadConfig(opalHome(env)), env).start({
    env,
    cwd: process.cwd(),
    mcpServers: [],
    permissions: "read-only",
    onEvent() {},
    onPermission: async () => ({ allowed: false }),
  });
  try {
    const { type, data } = await running.prompt(prompt, crypto.randomUUID());
    if (type === "turn/end" && data.answer.trim()) return data.answer;
    throw new OpalError(
      "agent_failed",
      `${agent} wrote no summary${type === "turn/error" ? `: ${data.error.message}` : "."}`,
      {
        hint: "Leave out --summarize, and Opal makes a digest without a model.",
      },
    );
  } finally {
    await running.close();
  }
}
