import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { brokerOperations, socketPath } from "@opal/client";
import { OpalError } from "@opal/core";
import type { HostRecord, LinkRecord } from "@opal/store";
import type { Handler } from "../context.ts";
import { type Broker, implement } from "../context.ts";
import { servePrivately } from "../socket/server.ts";
import { serially } from "../timing/pacing.ts";
import { parseAddress } from "./addresses.ts";
import { Dialer } from "./dialing.ts";
import { withFingerprintsLoaded } from "./fingerprints.ts";
import { forwarding } from "./forwarding.ts";
import { Network } from "./network.ts";

/** How long a command waits for a linked host's reply before it goes on without it. */
const HOST_REPLY_MS = 2000;

const waitBriefly = <Result>(work: Promise<Result> | undefined) =>
  Promise.race([work?.catch(() => undefined), sleep(HOST_REPLY_MS, undefined, { ref: false })]);

/**
 * Returns the URL of the link to remove. Removing an SSH machine removes its link, but removing a NATS machine does
 * not.
 */
function linkToRemove(ref: string, named: HostRecord | undefined): string | undefined {
  if (named) return named.url?.startsWith("ssh:") ? named.url : undefined;
  return ref.includes("://") ? parseAddress(ref).url : `ssh://${ref}`;
}

/**
 * Connects the broker's links. Returns the given handlers, which now forward to linked hosts where needed, and the
 * handlers of the link operations.
 */
export async function startLinks(broker: Broker, handlers: Handler[]) {
  const { store } = broker;
  const local = handlers.map(withFingerprintsLoaded);
  const network = new Network(broker, local);
  const dialers = new Map<string, Dialer>();
  const hostsOf = (url: string) => store.hosts.list().filter((host) => host.url === url);

  // Links change one at a time, or the rollback of a failed change could undo another change.
  const enqueue = serially();

  function dial(link: LinkRecord, fresh: boolean): Dialer {
    const dialer = new Dialer({ broker, network, link });
    void dialer.run(fresh);
    return dialer;
  }

  const linkAdd = implement(brokerOperations.linkAdd, ({ peer }, input) =>
    enqueue(async () => {
      peer.requireHuman("change links");
      const { url, scheme, password = input.password } = parseAddress(input.url);
      const stray = (scheme === "ssh" ? (["ca"] as const) : (["name", "command"] as const)).find((key) => input[key]);
      if (stray) throw new OpalError("invalid_input", `${stray}: does not apply to ${scheme}://`);
      const holder = store.hosts.byName(input.name ?? "");
      if (holder?.url && holder.url !== url)
        throw new OpalError("name_taken", `There is already a machine called ${holder.name}.`, {
          hint: "Choose another --name.",
        });
      const earlier = store.hosts.links().find((link) => link.url === url);
      const { name = earlier?.name, command = earlier?.command, ca = earlier?.ca, agentSocket } = input;
      const link =
        scheme === "ssh" ? { url, name, command, agentSocket } : { url, ca, password: password ?? earlier?.password };

      const listed = once(broker.signals, "roster", { signal: peer.closed }).catch(() => {});
      const known = store.hosts.list();
      dialers.get(url)?.stop();
      const dialer = dial(link, true);
      dialers.set(url, dialer);
      await dialer.hurry();
      try {
        if (dialer.error) throw dialer.error;
        await store.write(() => store.hosts.putLink(link));
      } catch (error) {
        dialer.stop();
        if (earlier) dialers.set(url, dial(earlier, false));
        else dialers.delete(url);
        for (const host of earlier ? [] : hostsOf(url)) {
          // A host that was already linked by connecting to this machine stays linked, and keeps its mail.
          const before = known.find(({ id }) => id === host.id);
          await (before ? store.write(() => store.hosts.put({ ...host, url: before.url })) : network.forget(host));
        }
        throw error;
      }
      await waitBriefly(listed);
      return { url, hosts: hostsOf(url).map(({ name }) => name) };
    }),
  );

  async function describeHost({ id, name, url }: HostRecord, probe: boolean) {
    const start = performance.now();
    const answered = probe && (await waitBriefly(network.sessionWith(id)?.request("ping", {})));
    const { waiting, error } = network.statusOf(id);
    const up = Boolean(network.sessionWith(id)) && (!probe || answered);
    return {
      name,
      url: url ?? undefined,
      state: up ? ("up" as const) : ("down" as const),
      waiting,
      error: (error ?? (up ? undefined : dialers.get(url ?? "")?.error))?.toJSON(),
      agents: store.agents
        .ofHost(id)
        .filter(({ kind, reportedState }) => kind === "remote" && reportedState !== "offline").length,
      roundTripMs: answered ? Math.round(10 * (performance.now() - start)) / 10 : undefined,
    };
  }

  const linkList = implement(brokerOperations.linkList, async (_, { probe }) => {
    // A broker that this very command has started has yet to connect.
    const settling = [...dialers.values()].map((each) =>
      probe ? each.hurry() : waitBriefly(each.attempt).then(() => sleep(0)),
    );
    await Promise.all(settling);
    const hosts = await Promise.all(store.hosts.list().map((host) => describeHost(host, probe)));
    const refused = [...network.refused].flatMap(([name, { url, error }]) =>
      dialers.has(url) ? { name, error: error.toJSON() } : [],
    );
    return {
      hosts,
      refused,
      links: [...dialers].map(([url, { state, error }]) => ({ url, state, error: error?.toJSON() })),
    };
  });

  const linkRemove = implement(brokerOperations.linkRemove, ({ peer }, { link: ref, force }) =>
    enqueue(async () => {
      peer.requireHuman("change links");
      const named = store.hosts.byName(ref);
      const url = linkToRemove(ref, named);
      if (!named && !dialers.has(url ?? ""))
        throw new OpalError("not_found", "There is no such link or machine.", { hint: "`opal link list` shows them." });
      if (named?.url && !url && network.sessionWith(named.id)) {
        throw new OpalError("conflict", `${named.name} is on the NATS server, and would come back.`, {
          hint: "Remove the link on that machine, or its user from the server.",
        });
      }
      const hosts = named ? [named] : hostsOf(url ?? "");
      const waiting = hosts.reduce((sum, { id }) => sum + network.statusOf(id).waiting, 0);
      if (waiting && !force) {
        throw new OpalError(
          "conflict",
          `${waiting} message${waiting === 1 ? " has" : "s have"} yet to cross this link.`,
          {
            hint: "Wait until it is up, or give them up with --force; their senders are told.",
          },
        );
      }
      await Promise.all(hosts.map(({ id }) => waitBriefly(network.sessionWith(id)?.request("bye", {}))));
      if (url) {
        dialers.get(url)?.stop();
        dialers.delete(url);
        await store.write(() => store.hosts.removeLink(url));
      }
      for (const host of hosts) await network.forget(host);
      return { hosts: hosts.map(({ name }) => name) };
    }),
  );

  const server = await servePrivately(socketPath(broker.home, "link"), (socket) => network.accept(socket, {}));
  for (const link of store.hosts.links()) dialers.set(link.url, dial(link, false));
  const connected = () => waitBriefly(Promise.allSettled([...dialers.values()].map(({ attempt }) => attempt)));
  return {
    handlers: [...forwarding(network, local), linkAdd, linkList, linkRemove],
    /**
     * Start-up waits for the first attempts, so that the command that started the broker does not find its links down.
     */
    ready: dialers.size ? connected() : undefined,
    stop() {
      server.close();
      network.stop();
      for (const dialer of dialers.values()) dialer.stop();
    },
  };
}
