import { once } from "node:events";
import { join } from "node:path";
import { createWorld, destroy, makeKey, outsideProgram, startSshd, type World } from "@opal/testkit";
import { execa } from "execa";
import { type Benchmark, median, timed } from "./benchmark.ts";
import { type Agent, agent, TEXT } from "./broker-agent.ts";

const TRIPS = 200;

async function medianOf(trip: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (let count = 0; count < TRIPS; count++) times.push(await timed(trip));
  return median(times);
}

/** Measures the time from `send` until it returns with the answer of an agent that was waiting for mail. */
async function roundTrip(asker: Agent, answerer: Agent, to: string): Promise<number> {
  async function answerAll(): Promise<void> {
    for (let count = 0; count < TRIPS; count++) {
      const { messages } = await answerer.call("inbox", { waitMs: 10_000 });
      await answerer.call("send", { inReplyTo: messages[0]?.id, text: TEXT });
    }
  }
  async function ask(): Promise<void> {
    const { answer } = await asker.call("send", {
      to,
      text: TEXT,
      reply: true,
      waitMs: 10_000,
      reason: "A benchmark.",
    });
    if (answer !== TEXT) throw new Error("No answer came.");
  }
  return (await Promise.all([medianOf(ask), answerAll()]))[0];
}

async function compare(laptop: World, server: World, sshd: string) {
  for (const each of [laptop, server]) each.configure({ broker: { breaker: { messages: 1_000_000 } } });
  const { port, hostKeys } = await startSshd(server, sshd, await makeKey(laptop, ".ssh/id_ed25519"));
  const knownHosts = laptop.write(".ssh/known_hosts", `[127.0.0.1]:${port} ${hostKeys.ed25519}`);
  const config = laptop.write(
    ".ssh/config",
    `HostName 127.0.0.1\nPort ${port}\nUserKnownHostsFile ${knownHosts}\nIdentityFile ${join(laptop.home, ".ssh/id_ed25519")}\n`,
  );
  const agents = await Promise.all([agent(laptop, "asker"), agent(laptop, "near"), agent(server, "far")]);
  const [asker, near, far] = agents;
  await laptop.json(["link", "add", "ssh://server"]);
  const cat = execa("ssh", ["-F", config, "server", "cat"], { env: laptop.env, extendEnv: false, reject: false });
  const echo = () => Promise.all([once(cat.stdout, "data"), cat.stdin.write(TEXT)]);
  const rounds = [];
  for (let round = 0; round < 6; round++) {
    rounds.push({
      bare: (await roundTrip(asker, near, "near")) + (await medianOf(echo)),
      remote: await roundTrip(asker, far, "far@server"),
    });
  }
  cat.kill();
  for (const { close } of agents) close();
  return rounds.slice(1);
}

export const links: Benchmark = async (world) => {
  const sshd = outsideProgram("sshd");
  if (!sshd) throw new Error("This benchmark needs OpenSSH's sshd.");
  const server = await createWorld([]);
  const rounds = await compare(world, server, sshd).finally(() => destroy(server));
  return [
    {
      what: "request and answer over SSH",
      unit: "ms",
      opal: median(rounds.map(({ remote }) => remote)),
      baseline: { name: "a local one, and an SSH echo", value: median(rounds.map(({ bare }) => bare)) },
      target: { atMost: 3 },
    },
  ];
};
