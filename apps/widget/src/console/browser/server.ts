import { useAppState } from "@opal/mcp-kit/react";
import { createAgentBridge } from "@opal/mcp-kit/widget";
import { useEffect, useRef, useState } from "react";
import type { ConsoleApp } from "../app.ts";

export const bridge = createAgentBridge<ConsoleApp>({ name: "Opal", version: "1", through: "opal_console_call" });

/**
 * Returns the latest result of `load`, which runs again whenever `changeKey` changes or the connection comes back. Only
 * one load runs at a time, so that a stream of changes neither piles up calls nor keeps a result from being shown.
 */
export function useLoaded<Result>(load: (earlier: Result | undefined) => Promise<Result>, changeKey: unknown) {
  const [shown, setShown] = useState<{ data?: Result | undefined; error?: unknown }>({});
  const job = useRef({ load, data: undefined as Result | undefined, running: false, stale: false }).current;
  const { status } = useAppState(bridge);
  useEffect(() => {
    if (status === "lost" && job.data) return;
    Object.assign(job, { load, stale: true });
    if (job.running) return;
    job.running = true;
    void (async () => {
      while (job.stale) {
        job.stale = false;
        try {
          job.data = await job.load(job.data);
          setShown({ data: job.data });
        } catch (error) {
          setShown({ data: job.data, error });
        }
      }
      job.running = false;
    })();
  }, [changeKey, status]);
  return shown;
}
