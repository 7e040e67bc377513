import type { Setting } from "@opal/session";
import { canonicalName, DEFAULT_PAIR } from "@opal/vendors";
import { loadFormats } from "@opal/vendors/formats";

/** What every request to `@opal/session` takes: the user's environment and formats, and what it must know of vendors. */
export async function setting(): Promise<Setting & { pair: typeof DEFAULT_PAIR; canonicalName: typeof canonicalName }> {
  const { env } = process;
  return {
    env,
    formats: await loadFormats(env),
    pair: DEFAULT_PAIR,
    canonicalName,
    async rename(agent, sessionId, name, sessionEnv) {
      const { renameSession } = await import("./agents/renaming.ts");
      await renameSession(agent, sessionId, name, sessionEnv);
    },
  };
}
