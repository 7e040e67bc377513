import { type Benchmark, median, timed } from "./benchmark.ts";
import { type Agent, agent, TEXT } from "./broker-agent.ts";
import { commitTime } from "./commit.ts";

const SENDERS = 32;

/** Measures the time from `send` until the waiting recipient has the message, by then stored and marked read. */
async function tripTime(sender: Agent, reader: Agent): Promise<number> {
  const times: number[] = [];
  for (let trip = 0; trip < 500; trip++) {
    const delivered = reader.call("inbox", { waitMs: 10_000 });
    // Once a later call on the same connection has returned, the broker has begun the wait.
    await reader.call("receipt", { messageId: "none" }).catch(() => {});
    const start = performance.now();
    const sent = sender.call("send", { to: "reader", text: TEXT });
    await delivered;
    times.push(performance.now() - start);
    await sent;
  }
  return median(times);
}

/** Each sender awaits its acknowledgement before its next message, and the clock runs until all have been read. */
async function rate(senders: Agent[], reader: Agent): Promise<number> {
  const each = 150;
  async function readAll(): Promise<void> {
    for (let left = each * senders.length; left; )
      left -= (await reader.call("inbox", { waitMs: 10_000 })).messages.length;
  }
  async function sendAll({ call }: Agent): Promise<void> {
    for (let count = 0; count < each; count++) await call("send", { to: "reader", text: TEXT });
  }
  return (1000 * each * senders.length) / (await timed(() => Promise.all([readAll(), ...senders.map(sendAll)])));
}

export const broker: Benchmark = async (world) => {
  // The breaker still counts every message; only its limit is out of reach.
  world.configure({ broker: { breaker: { messages: 1_000_000 } } });
  const reader = await agent(world, "reader");
  const senders = await Promise.all(Array.from({ length: SENDERS }, (_, index) => agent(world, `sender-${index}`)));
  const rounds = [];
  for (let round = 0; round < 6; round++) {
    rounds.push({
      rate: await rate(senders, reader),
      commit: commitTime(world.home),
      trip: await tripTime(senders[0] ?? reader, reader),
    });
  }
  for (const { close } of [reader, ...senders]) close();
  const [warm, name] = [rounds.slice(1), "one fsynced commit"];
  const commit = median(warm.map((round) => round.commit));
  return [
    {
      what: "send to delivery",
      unit: "ms",
      opal: median(warm.map(({ trip }) => trip)),
      baseline: { name, value: commit },
      target: { atMost: 4 },
    },
    {
      what: `${SENDERS} senders`,
      unit: "/s",
      opal: median(warm.map((round) => round.rate)),
      baseline: { name, value: 1000 / commit },
      target: { atLeast: 1.5 },
    },
  ];
};
