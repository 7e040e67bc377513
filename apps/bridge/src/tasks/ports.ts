// Sets a port aside for each worktree, so that the servers of tasks that run side by side do not collide.
import { randomInt } from "node:crypto";
import { createServer } from "node:net";
import { OpalError } from "@opal/core";

/** The range lies below the ports that Linux and macOS hand to outgoing connections. */
const FIRST_PORT = 20_000;
const PORTS = 10_000;
const MAX_TRIES = 200;

/** The id of the task that holds each port. A port that nothing listens on yet is still its task's. */
const holders = new Map<number, string>();

function isFreeOn(host: string, port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer();
    // Any other error means that the machine lacks the address, as one without IPv6 does.
    server.once("error", (error: NodeJS.ErrnoException) => resolve(error.code !== "EADDRINUSE"));
    server.listen({ host, port }, () => server.close(() => resolve(true)));
  });
}

/** Makes a restarted bridge remember the ports of the tasks that it takes up. */
export function rememberPort({ id, port }: { id: string; port?: number | undefined }): void {
  if (port && !holders.has(port)) holders.set(port, id);
}

export function releasePort({ id }: { id: string }): void {
  for (const [port, holder] of holders) if (holder === id) holders.delete(port);
}

/** Returns a free port that no other task holds. A task keeps its earlier port if it can. */
export async function reservePort(task: { id: string; port?: number | undefined }): Promise<number> {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const port = (tries === 0 && task.port) || FIRST_PORT + randomInt(PORTS);
    if ((holders.get(port) ?? task.id) !== task.id) continue;
    holders.set(port, task.id);
    if ((await isFreeOn("127.0.0.1", port)) && (await isFreeOn("::1", port))) return port;
    holders.delete(port);
  }
  throw new OpalError("capacity_exceeded", `No free port was found from ${FIRST_PORT} to ${FIRST_PORT + PORTS - 1}.`);
}
