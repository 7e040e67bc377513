import { makeKey, startCable, startNats, startSshd } from "./servers.ts";
import type { World } from "./world.ts";

/**
 * Sets `laptop` up so that `ssh server` logs in to `server`. The connection passes through a proxy that tests can cut.
 */
export async function prepareSsh(laptop: World, server: World, sshd: string) {
  const { port, hostKeys } = await startSshd(server, sshd, await makeKey(laptop, ".ssh/id_ed25519"));
  const cable = await startCable(laptop, port);
  laptop.write(".ssh/config", `Host server\n  HostName 127.0.0.1\n  Port ${cable.port}\n`);
  laptop.write(".ssh/known_hosts", `[127.0.0.1]:${cable.port} ${hostKeys.ed25519}`);
  return { cable, port, hostKeys };
}

/** Links each world to one NATS server under its name. Each connects through its own proxy, which tests can cut. */
export async function linkFleet(worlds: Record<string, World>, natsServer: string) {
  const members = Object.entries(worlds);
  const nats = await startNats(Object.values(worlds)[0] as World, natsServer, Object.keys(worlds));
  const cables = await Promise.all(
    members.map(async ([name, world]) => {
      const cable = await startCable(world, nats.port);
      const add = ["link", "add", `nats://${name}@127.0.0.1:${cable.port}`, "--ca", nats.ca];
      const { error } = await world.json(add, { env: { NATS_PASSWORD: nats.passwords[name] } });
      if (error) throw new Error(error.message);
      return cable;
    }),
  );
  return { nats, cables };
}
