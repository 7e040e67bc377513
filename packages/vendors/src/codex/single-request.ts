import type { StartOptions } from "@opal/agent-client/for-vendors";
import { spawnRpcAgent } from "@opal/agent-client/for-vendors";
import { type RpcPeer, VERSION } from "@opal/core";

/** The opening exchange with an app-server. Queues, background commands and permission profiles are experimental. */
export async function introduce(peer: RpcPeer): Promise<void> {
  const clientInfo = { name: "opal", version: VERSION };
  await peer.request("initialize", { clientInfo, capabilities: { experimentalApi: true } });
  peer.notify("initialized");
}

/** Starts an app-server for one request. A Codex subcommand would show its arguments to every user of the machine. */
export async function requestOnce(
  program: Pick<StartOptions, "command" | "cwd" | "env">,
  method: string,
  params: object,
  onSending = () => {},
): Promise<void> {
  const unattended = {
    onEvent() {},
    onPermission: async () => ({ allowed: false }),
    mcpServers: [],
    permissions: "read-only" as const,
  };
  const { child, peer } = spawnRpcAgent({ ...program, ...unattended }, ["app-server"], {
    request() {},
    notification() {},
  });
  await child.handshake(
    introduce(peer).then(() => {
      onSending();
      return peer.request(method, params);
    }),
  );
  await child.close();
}
