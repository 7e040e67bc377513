import type { StartOptions } from "@opal/agent-client/for-vendors";
import { spawnRpcAgent } from "@opal/agent-client/for-vendors";
import { type RpcPeer, VERSION } from "@opal/core";

/** The opening exchange with an app-server. Queues, background commands and permission profiles are experimental. */
export async function introduce(peer: RpcPeer): Promise<void> {
  const clientInfo = { name: "opal", version: VERSION };
  await peer.request("initialize", { clientInfo, capabilities: { experimentalApi: true } });
  peer.notify("initialized");
}

/** Starts an app-server for one request. Not Codex's own commands, whose arguments every user of the machine can read. */
export async function callOnce(
  program: Pick<StartOptions, "command" | "cwd" | "env">,
  method: string,
  params: object,
  onAsking = () => {},
): Promise<void> {
  const deaf = { onEvent() {}, onPermission: async () => false, mcpServers: [], permissions: "read-only" as const };
  const { child, peer } = spawnRpcAgent({ ...program, ...deaf }, ["app-server"], { request() {}, notification() {} });
  await child.handshake(
    introduce(peer).then(() => {
      onAsking();
      return peer.request(method, params);
    }),
  );
  await child.close();
}
