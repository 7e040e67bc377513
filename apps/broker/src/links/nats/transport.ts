import { isIP } from "node:net";
import { connect } from "@nats-io/transport-node";
import { OpalError } from "@opal/core";
import { parseAddress } from "../addresses.ts";
import { receive } from "../incoming.ts";
import type { Transport } from "../transport.ts";
import { openMailboxes } from "./mailboxes.ts";
import { openStreams } from "./streams.ts";
import { inboxOf } from "./subjects.ts";

function explain(cause: unknown, user: string): OpalError {
  const { message } = OpalError.from(cause);
  const unavailable = new OpalError("unavailable", `NATS: ${message || "the connection was lost"}`);
  // These errors mention TLS or authentication, but they come from a bad network, so a retry may work.
  if (/socket disconnected|authentication timeout/i.test(message)) return unavailable;
  if (/authoriz|authentic/i.test(message)) {
    return new OpalError("unauthorized", `The NATS server refuses the user ${user}, or its password.`, {
      hint: "Give the password in NATS_PASSWORD.",
    });
  }
  if (/permission/i.test(message))
    return new OpalError("forbidden", `NATS: ${message}`, {
      hint: `\`opal link users ${user}\` prints the permissions that it needs.`,
    });
  if (/certificate|\btls\b/i.test(message)) {
    return new OpalError("forbidden", `The NATS server cannot be trusted: ${message}`, {
      hint: "The server needs TLS, with a certificate for this name. Give a private authority's certificate with --ca.",
    });
  }
  return unavailable;
}

/** One connection to a NATS server, which leads to every other broker on it. */
export const connectNats: Transport = async ({ broker, network, link, over }) => {
  const { host, port = 4222, user = "" } = parseAddress(link.url);
  const isLoopback = host === "localhost" || host === "::1" || (isIP(host) === 4 && host.startsWith("127."));
  // The server has checked who each user is, so the name is the proof.
  const proofOf = (peer: string) => `${link.url} ${peer}`;
  const joinOptionsFor = (peer: string) => ({ url: link.url, name: peer, proof: proofOf(peer), fresh: true });

  async function take(from: string, batch: unknown): Promise<void> {
    const sender = broker.store.hosts.list().find(({ proof }) => proof === proofOf(from));
    if (!sender) throw new OpalError("forbidden", `${from} is not linked.`);
    await receive(broker, sender, batch);
  }

  try {
    const connection = await connect({
      servers: `${isIP(host) === 6 ? `[${host}]` : host}:${port}`,
      user,
      pass: link.password,
      inboxPrefix: inboxOf(user),
      // `host` is what an address's certificate is checked against.
      tls: isLoopback && !link.ca ? undefined : { ca: link.ca, ...{ host } },
      // The client must not reconnect by itself, because that would hide that a session lost bytes.
      reconnect: false,
      timeout: 10_000,
      pingInterval: 10_000,
      maxPingOut: 3,
    });
    let endStreams = () => {};
    const close = () => {
      network.setMailbox(link.url, undefined);
      endStreams();
      void connection.close();
    };
    // An aborted attempt must not call `close`, which would remove the mailbox of a later attempt.
    if (over.aborted) await connection.close();
    over.throwIfAborted();
    over.addEventListener("abort", close);
    const { post, ended } = await openMailboxes(connection, user, take);
    const lost = Promise.race([connection.closed(), ended.catch((error) => error)]);
    over.throwIfAborted();
    network.setMailbox(
      link.url,
      ({ proof }) =>
        (batch) =>
          post(proof.slice(proofOf("").length), batch),
    );
    endStreams = openStreams(connection, user, {
      accepted: (stream, peer) => network.accept(stream, joinOptionsFor(peer)),
      opened: (stream, peer) => void network.dial(stream, joinOptionsFor(peer)).catch(() => {}),
    });
    return { lost: lost.then((error) => explain(error ?? "the connection was lost", user)) };
  } catch (error) {
    throw explain(error, user);
  }
};
