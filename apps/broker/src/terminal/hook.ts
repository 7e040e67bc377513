import { json } from "node:stream/consumers";
import { IDENTITY_VARIABLE, TREE_VARIABLE } from "@opal/agent-client";
import { callBroker, isUninstalled } from "@opal/client";
import { clip, opalHome } from "@opal/core";
import { lineage } from "@opal/platform";
import { vendors } from "@opal/vendors";

/** Past the limit of a message, and within that of a frame. */
const MAX_TEXT_LENGTH = 300_000;

/** What an agent's hooks run. Its caller discards failures, so that Opal never disturbs a session. */
export async function handleHook(provider: string): Promise<void> {
  const { env } = process;
  const kit = await vendors.get(provider)?.terminal?.();
  const payload = (await json(process.stdin)) as Record<string, unknown>;
  // Under `opal run` the hooks come with the run, not from the settings.
  if (!env[IDENTITY_VARIABLE] && isUninstalled(opalHome(env))) return;
  const reply = kit?.answerAlone?.(payload);
  if (reply) return void process.stdout.write(reply);
  // The bridge reports on its own agents.
  const seen = env[TREE_VARIABLE] ? undefined : kit?.read(payload, env);
  // This process, the shell that the agent ran it in, the agent.
  const [, , agent] = seen ? lineage(process.pid) : [];
  if (!kit || !seen || !agent) return;
  if ("text" in seen.event) seen.event.text = clip(seen.event.text, MAX_TEXT_LENGTH);
  const report = {
    ...seen,
    provider,
    process: { pid: agent.pid, startedAt: agent.startedAt },
    credential: env[IDENTITY_VARIABLE],
    env: env as Record<string, string>,
    sole: seen.event.moment === "session-start" && kit.showsOneSession?.(agent.pid),
  };
  const { context } = await callBroker("terminal", report, { evidence: null });
  if (context)
    process.stdout.write(
      JSON.stringify({ hookSpecificOutput: { hookEventName: payload.hook_event_name, additionalContext: context } }),
    );
}
