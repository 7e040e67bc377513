import { type BridgeClient, BrokerClient } from "@opal/client";
import type { WrappedContext } from "@opal/mcp-kit/definition";
import type { Evidence } from "@opal/vendors";

export type Call = Pick<WrappedContext, "signal" | "meta">;

/** Whose console it is. The broker decides from the evidence what that one may see. */
export interface Viewer {
  evidence(meta: Call["meta"]): Evidence | Promise<Evidence>;
  /** The human alone has this. It gives nothing while no bridge runs. */
  bridge?: () => BridgeClient | undefined;
}

/** One connection as the viewer, for as long as `use` takes. A console starts no broker: it may have been stopped. */
export async function withBroker<Result>(
  viewer: Viewer,
  { signal, meta }: Call,
  use: (broker: BrokerClient) => Promise<Result>,
): Promise<Result> {
  const broker = new BrokerClient({ evidence: await viewer.evidence(meta), start: false });
  const close = () => broker.close();
  signal.throwIfAborted();
  signal.addEventListener("abort", close);
  try {
    return await use(broker);
  } finally {
    signal.removeEventListener("abort", close);
    close();
  }
}
