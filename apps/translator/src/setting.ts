import type { SessionFormat, Setting } from "@opal/session";
import { loadFormats } from "@opal/vendors/formats";

/** What every request to `session` takes: the user's environment and formats, and what needs a vendor's program. */
export async function setting(): Promise<Setting & { formats: readonly SessionFormat[] }> {
  const { env } = process;
  return {
    env,
    formats: await loadFormats(env),
    async rename(agent, sessionId, name) {
      const { renameSession } = await import("./agents/renaming.ts");
      await renameSession(agent, sessionId, name);
    },
  };
}
