import { useCallback, useState, useSyncExternalStore } from "react";
import { AppError } from "../definition/errors.ts";
import type { AgentBridge, HostView, InputOf, ResultOf, StateOf, StateView, ToolOf } from "./bridge.ts";

/** Returns the app's state, and renders again whenever anyone changes it. */
export function useAppState<Definition>(bridge: AgentBridge<Definition>): StateView<StateOf<Definition>> {
  return useSyncExternalStore(bridge.subscribe, () => bridge.view);
}

export function useHost<Definition>(bridge: AgentBridge<Definition>): HostView {
  return useSyncExternalStore(bridge.subscribeToHost, () => bridge.host);
}

export interface ActionHandle<Input, Result> {
  /** Runs the action. It never rejects: after a failure it resolves to undefined and sets `error`. */
  run(input: Input): Promise<Result | undefined>;
  pending: boolean;
  error: AppError | undefined;
  /** Repeats the failed call, with the token after `CONFIRMATION_REQUIRED` or the current version after a conflict. */
  retry(): Promise<Result | undefined>;
  /** Forgets the error. */
  reset(): void;
}

export function useAction<Definition, Name extends ToolOf<Definition>>(
  bridge: AgentBridge<Definition>,
  name: Name,
): ActionHandle<InputOf<Definition, Name>, ResultOf<Definition, Name>> {
  type Input = InputOf<Definition, Name>;
  const [running, setRunning] = useState(0);
  const [failed, setFailed] = useState<{ input: Input; error: AppError }>();

  const run = useCallback(
    async (input: Input) => {
      setFailed(undefined);
      setRunning((count) => count + 1);
      try {
        return await bridge.callTool(name, input);
      } catch (error) {
        setFailed({ input, error: AppError.from(error) });
        return undefined;
      } finally {
        setRunning((count) => count - 1);
      }
    },
    [bridge, name],
  );

  async function retry() {
    if (!failed) return undefined;
    const { code, details } = failed.error;
    const version = (bridge.view.state as { version?: number } | undefined)?.version;
    return run({
      ...(failed.input as object),
      ...(code === "CONFIRMATION_REQUIRED" && { confirmationToken: details.confirmationToken }),
      ...(code === "VERSION_CONFLICT" && { expectedVersion: version }),
    } as Input);
  }

  return { run, retry, pending: running > 0, error: failed?.error, reset: () => setFailed(undefined) };
}
