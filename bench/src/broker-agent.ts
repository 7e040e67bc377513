import { AgentHost, BrokerClient, newCredential } from "@opal/client";
import type { World } from "@opal/testkit";

export const TEXT = "x".repeat(500);

/** Attaches an agent to the broker, and returns a client that calls the broker as that agent. */
export async function agent({ env, project }: World, name: string) {
  const host = new AgentHost(env, {
    credential: newCredential(),
    name,
    kind: "terminal",
    provider: "bench",
    cwd: project,
  });
  await host.attach();
  const client = new BrokerClient({ env: { ...env, ...host.variables } });
  return { call: client.call.bind(client), close: () => [host, client].map((each) => each.close()) };
}

export type Agent = Awaited<ReturnType<typeof agent>>;
