import { existsSync } from "node:fs";
import type { Duplex } from "node:stream";
import { OpalError } from "@opal/core";
import { Client } from "ssh2";
import { type Address, parseAddress } from "../addresses.ts";
import { hostKeysOf } from "./host-keys.ts";
import { methodsFor } from "./keys.ts";
import { runProxy } from "./proxy.ts";
import { type Settings, settingsFor } from "./settings.ts";

const MAX_HOPS = 8;

interface Login {
  agentSocket: string | undefined;
  over: AbortSignal;
  hops: number;
}

async function tunnelTo({ host, port, jumps, proxyCommand }: Settings, login: Login): Promise<Duplex | undefined> {
  if (proxyCommand)
    return runProxy(
      proxyCommand,
      [login.agentSocket].find((path) => path && existsSync(path)),
      login.over,
    );
  const last = jumps.at(-1);
  if (!last) return undefined;
  if (login.hops >= MAX_HOPS)
    throw new OpalError("invalid_config", `ProxyJump leads through more than ${MAX_HOPS} hosts.`, {
      hint: "Look for a loop in ~/.ssh/config.",
    });
  // `ssh -G` puts an IPv4 address in brackets too.
  const address = parseAddress(`ssh://${last.replace(/^ssh:\/\//, "").replace(/\[([^:\]]+)\]/, "$1")}`);
  const jump = await logIn(address, { ...login, hops: login.hops + 1 }, jumps.slice(0, -1));
  return new Promise((resolve, reject) =>
    jump.forwardOut("127.0.0.1", 0, host, port, (error, channel) =>
      error
        ? reject(new OpalError("unavailable", `${last} cannot reach ${host}:${port}: ${error.message}`))
        : resolve(channel),
    ),
  );
}

/** Logs in as `ssh` would, by key or agent. `through` lists the jump hosts before this one. It ends with `login.over`. */
export async function logIn(address: Address, login: Login, through: string[] = []): Promise<Client> {
  const settings = await settingsFor(address);
  const { host, port, user, alias } = settings;
  const [hostKeys, methods] = await Promise.all([hostKeysOf(settings), methodsFor(settings, login.agentSocket)]);
  const sock = await tunnelTo(
    through.length ? { ...settings, jumps: through, proxyCommand: undefined } : settings,
    login,
  );
  login.over.throwIfAborted();
  const client = new Client();
  // Use `destroy`, because after `end` ssh2 waits for a server that may never answer.
  login.over.addEventListener("abort", () => client.destroy());
  return new Promise((resolve, reject) => {
    client.on("ready", () => resolve(client.setNoDelay(true)));
    client.on("close", () => reject(new OpalError("unavailable", `${host}:${port} closed the connection.`)));
    client.on("error", ({ level, message }) => {
      // After an error of the SSH agent, ssh2 goes on to the next method.
      if (level === "agent") return;
      if (level !== "client-authentication" && !/too many authentication/i.test(message))
        return reject(new OpalError("unavailable", `${host}:${port} cannot be reached: ${message}`));
      const hint = `Opal logs in without asking, as \`ssh -o BatchMode=yes ${alias}\` does. Give a key with a passphrase to \`ssh-add\`, and add the link again.`;
      reject(new OpalError("unauthorized", `${host} accepts none of your keys for ${user}.`, { hint }));
    });
    client.connect({
      host,
      port,
      sock,
      username: user,
      authHandler: [{ type: "none", username: user }, ...methods],
      algorithms: { serverHostKey: hostKeys.algorithms },
      hostVerifier(key: Buffer) {
        const objection = hostKeys.errorFor(key);
        if (objection) reject(objection);
        return !objection;
      },
    });
  });
}
