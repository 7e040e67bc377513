import { Duplex } from "node:stream";
import { headers, type Msg, type NatsConnection } from "@nats-io/transport-node";
import { newId } from "@opal/core";
import { inboxOf, senderOf, subjects } from "./subjects.ts";

const BEACON_MS = 30_000;
const MAX_CHUNK_BYTES = 512 * 1024;

interface Ends {
  opened(stream: Duplex, peer: string): void;
  accepted(stream: Duplex, peer: string): void;
}

/** Finds the other brokers on the server, and keeps a stream of bytes to each. Returns the function that ends them. */
export function openStreams(connection: NatsConnection, user: string, ends: Ends): () => void {
  const streams = new Map<string, { peer: string; stream: Duplex }>();
  const absent = `${inboxOf(user)}.absent.${newId()}`;
  const streamsTo = (peer: string) =>
    [...streams.values()].filter((each) => each.peer === peer).map(({ stream }) => stream);

  function publish(peer: string, id: string, step: "open" | "data" | "close", data?: Uint8Array): void {
    if (connection.isClosed()) return;
    const fields = headers();
    fields.set("Opal-Stream", id);
    fields.set("Opal-Step", step);
    // The server answers at the `reply` subject if the peer is not listening.
    connection.publish(subjects.live(peer, user), data, { headers: fields, reply: `${absent}.${peer}` });
  }

  function create(peer: string, id: string): Duplex {
    const stream = new Duplex({
      read() {},
      write(chunk: Buffer, _encoding, done) {
        for (let at = 0; at < chunk.length; at += MAX_CHUNK_BYTES)
          publish(peer, id, "data", chunk.subarray(at, at + MAX_CHUNK_BYTES));
        done();
      },
      destroy(error, done) {
        streams.delete(`${peer} ${id}`);
        publish(peer, id, "close");
        done(error);
      },
    });
    streams.set(`${peer} ${id}`, { peer, stream });
    return stream;
  }

  function onLive({ subject, headers: fields, data }: Msg): void {
    const [peer, id, step] = [senderOf(subject), fields?.get("Opal-Stream"), fields?.get("Opal-Step")];
    if (!id) return;
    const stream = streams.get(`${peer} ${id}`)?.stream;
    if (step === "close") stream?.destroy();
    else if (stream) stream.push(Buffer.from(data));
    else if (step === "open") ends.accepted(create(peer, id), peer);
    else publish(peer, id, "close");
  }

  function onBeacon(message: Msg): void {
    const peer = senderOf(message.subject);
    if (peer === user) return;
    if (message.string() === "new") for (const stream of streamsTo(peer)) stream.destroy();
    if (streamsTo(peer).length) return;
    const id = newId();
    publish(peer, id, "open");
    ends.opened(create(peer, id), peer);
  }

  function onAbsent({ subject }: Msg): void {
    for (const stream of streamsTo(senderOf(subject))) stream.destroy();
  }

  for (const [subject, handle] of [
    [subjects.live(user, "*"), onLive],
    [subjects.beacon("*"), onBeacon],
    [`${absent}.*`, onAbsent],
  ] as const) {
    // Check the subject, because a peer can make JetStream deliver a batch here, and that batch keeps its original
    // subject.
    const isOwn = (message: Msg) => message.subject.startsWith(subject.slice(0, -1));
    connection.subscribe(subject, { callback: (error, message) => void (!error && isOwn(message) && handle(message)) });
  }
  connection.publish(subjects.beacon(user), "new");
  const beacon = setInterval(
    () => connection.isClosed() || connection.publish(subjects.beacon(user), "again"),
    BEACON_MS,
  );
  return () => {
    clearInterval(beacon);
    for (const { stream } of streams.values()) stream.destroy();
  };
}
