import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { userInfo } from "node:os";
import { join } from "node:path";
import { pathWithOpal } from "./command.ts";
import type { World } from "./world.ts";

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Starts a server that ends with the world, and waits until it prints `ready`. */
async function startServer(world: World, command: string[], ready: string) {
  const server = world.run(command);
  world.onClose(() => server.kill("SIGKILL"));
  await new Promise((resolve, reject) => {
    let log = "";
    server.stderr?.on("data", (chunk) => {
      log += chunk;
      if (log.includes(ready)) resolve(null);
    });
    server.then(() => reject(new Error(`${command[0]} ended: ${log}`)));
  });
  return {
    async kill(): Promise<void> {
      server.kill("SIGKILL");
      await server;
    },
  };
}

/** Makes an SSH key pair under the world's home, and returns the public key. */
export async function makeKey(world: World, name: string, { type = "ed25519", passphrase = "" } = {}) {
  const path = join(world.home, name);
  mkdirSync(join(path, ".."), { recursive: true, mode: 0o700 });
  await world.run(["ssh-keygen", "-q", "-t", type, "-N", passphrase, "-f", path]);
  return readFileSync(`${path}.pub`, "utf8");
}

/** Starts a real sshd on loopback. Its logins get this world's environment, with `opal` on the PATH. */
export async function startSshd(world: World, program: string, authorizedKeys: string) {
  const hostKeys = {
    ed25519: await makeKey(world, "sshd/ed25519"),
    ecdsa: await makeKey(world, "sshd/ecdsa", { type: "ecdsa" }),
  };
  const port = await freePort();
  const env = { ...world.env, PATH: pathWithOpal(world) };
  const config = [
    `ListenAddress 127.0.0.1:${port}`,
    ...Object.keys(hostKeys).map((type) => `HostKey ${join(world.home, "sshd", type)}`),
    `AuthorizedKeysFile ${world.write("sshd/authorized_keys", authorizedKeys)}`,
    "PidFile none",
    "StrictModes no",
    "UsePAM no",
    "PermitUserRC no",
    "PasswordAuthentication no",
    "KbdInteractiveAuthentication no",
    `SetEnv ${Object.entries(env)
      .map(([name, value]) => `"${name}=${value}"`)
      .join(" ")}`,
  ];
  // When root starts sshd, it needs this folder for privilege separation.
  if (userInfo().uid === 0) mkdirSync("/run/sshd", { recursive: true });
  await startServer(
    world,
    [program, "-D", "-e", "-f", world.write("sshd/config", `${config.join("\n")}\n`)],
    "Server listening",
  );
  return { port, hostKeys };
}

/** Starts a real NATS server on loopback, with JetStream, TLS, and the users that `opal link users` prints. */
export async function startNats(world: World, program: string, names: string[]) {
  const [key, ca] = [join(world.home, "nats.key"), join(world.home, "nats.pem")];
  await world.run([
    "openssl",
    "req",
    "-x509",
    "-newkey",
    "rsa:2048",
    "-nodes",
    "-keyout",
    key,
    "-out",
    ca,
    "-subj",
    "/CN=fleet",
    "-addext",
    "subjectAltName=IP:127.0.0.1",
  ]);
  const port = await freePort();
  const users = String((await world.opal(["link", "users", ...names])).stdout);
  world.write("users.conf", `${users}\n`);
  const config = world.write(
    "nats.conf",
    `listen: 127.0.0.1:${port}\njetstream { store_dir: "${world.home}/nats" }\ntls { cert_file: "${ca}", key_file: "${key}" }\ninclude users.conf\n`,
  );
  const start = () => startServer(world, [program, "-c", config], "Server is ready");
  let server = await start();
  const accounts: { user: string; password: string }[] = JSON.parse(users.replace("authorization", "")).users;
  return {
    port,
    ca,
    passwords: Object.fromEntries(accounts.map(({ user, password }) => [user, password])),
    async restart(): Promise<void> {
      await server.kill();
      server = await start();
    },
  };
}

/** Starts a TCP proxy to the port `target`. Tests use it like a network cable, which they can cut or unplug. */
export async function startCable(world: World, target: number) {
  const sockets = new Set<Socket>();
  let plugged = true;
  const server = createServer({ noDelay: true }, (near) => {
    if (!plugged) return void near.destroy();
    const far = connect({ port: target, host: "127.0.0.1", noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const) {
      sockets.add(from);
      from.on("error", () => {}).on("close", () => sockets.delete(from) && to.destroy());
      from.pipe(to);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  function cut(): void {
    for (const socket of sockets) socket.destroy();
  }
  world.onClose(() => {
    server.close();
    cut();
  });
  return {
    port: (server.address() as AddressInfo).port,
    cut,
    isInUse: () => sockets.size > 0,
    /** Keeps the current connections open, but stops forwarding their data. */
    silence(): void {
      for (const socket of sockets) socket.unpipe().pause();
    },
    /** Cuts the current connections, and refuses new ones until `plug` is called. */
    unplug(): void {
      plugged = false;
      cut();
    },
    plug(): void {
      plugged = true;
    },
  };
}
