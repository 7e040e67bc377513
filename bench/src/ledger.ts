import { join } from "node:path";
import { AgentHost, BrokerClient, newCredential } from "@opal/client";
import type { World } from "@opal/testkit";
import { type Benchmark, type Comparison, median, race, timed } from "./benchmark.ts";
import { writeHistory } from "./ledger-history.ts";

const PAGE = 20;
const SENDS = 1000;

/** Starts a separate broker that holds `count` messages, and connects agent-0 and the human to it. */
async function brokerWith(world: World, count: number) {
  const env = { ...world.env, OPAL_HOME: join(world.home, `opal-${count}`) };
  await writeHistory(env.OPAL_HOME, world.project, count);
  const host = new AgentHost(env, {
    credential: newCredential(),
    name: "agent-0",
    kind: "terminal",
    provider: "bench",
    cwd: world.project,
  });
  await host.attach();
  const agent = new BrokerClient({ env: { ...env, ...host.variables } });
  const human = new BrokerClient({ env, evidence: { pid: process.pid, underAgent: false } });
  return {
    agent,
    human,
    async stop() {
      for (const each of [host, agent, human]) each.close();
      await world.opal(["broker", "stop"], { env });
    },
  };
}

const search =
  (client: BrokerClient, query: string, expected = PAGE) =>
  async () => {
    const { hits } = await client.call("ledgerSearch", { query, limit: PAGE });
    if (hits.length !== expected) throw new Error(`"${query}" had ${hits.length} hits, not ${expected}.`);
  };

/** Times a series of sends while `meanwhile` runs in a loop. Returns the times in ascending order. */
async function sendTimes(sender: BrokerClient, meanwhile?: () => Promise<void>): Promise<number[]> {
  const times: number[] = [];
  async function keepBusy(): Promise<void> {
    while (meanwhile && times.length < SENDS) await meanwhile();
  }
  async function sendAll(): Promise<void> {
    while (times.length < SENDS)
      times.push(await timed(() => sender.call("send", { to: "agent-1", text: "x".repeat(500) })));
  }
  await Promise.all([keepBusy(), sendAll()]);
  return times.sort((a, b) => a - b);
}

export const ledger: Benchmark = async (world) => {
  const small = await brokerWith(world, 100_000);
  const large = await brokerWith(world, 1_000_000);
  const rows: Comparison[] = [];
  async function compare(what: string, caller: "agent" | "human", query: string, hits: number) {
    const times = await race(hits ? 201 : 11, {
      small: search(small[caller], query, hits),
      large: search(large[caller], query, hits),
    });
    const baseline = { name: "100,000 messages", value: times.small };
    rows.push({ what, unit: "ms", opal: times.large, baseline, ...(hits && { target: { atMost: 3 } }) });
  }
  for (const caller of ["agent", "human"] as const) {
    for (const term of ["rare", "common"]) await compare(`${term} term, as the ${caller}`, caller, term, PAGE);
  }
  await compare("two common terms that never meet", "agent", "common other", 0);

  const baseline = { name: "no search", value: median(await sendTimes(large.human)) };
  for (const [what, query, hits] of [
    ["first pages", "common", PAGE],
    ["fruitless searches", "common other", 0],
  ] as const) {
    const times = await sendTimes(large.human, search(large.agent, query, hits));
    rows.push(
      { what: `send during ${what}, median`, unit: "ms", opal: median(times), baseline, target: { atMost: 10 } },
      { what: `send during ${what}, 99th percentile`, unit: "ms", opal: times[SENDS * 0.99] ?? Number.NaN, baseline },
    );
  }
  await Promise.all([small.stop(), large.stop()]);
  return rows;
};
