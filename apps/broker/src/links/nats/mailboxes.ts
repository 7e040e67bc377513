import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import { AckPolicy, type JsMsg, jetstream, jetstreamManager, RetentionPolicy, StorageType } from "@nats-io/jetstream";
import { headers, type NatsConnection, nanos } from "@nats-io/transport-node";
import { OpalError } from "@opal/core";
import { type Batch, LINK_PROTOCOL, MAX_FRAME_BYTES } from "../protocol.ts";
import { STREAM, senderOf, subjects } from "./subjects.ts";

/** How long the server waits for an acknowledgement before it delivers a batch again, as after a broker was killed. */
const ACK_WAIT_MS = 2000;
/** The time limit for publishing a batch. The client's default of 5 s is too short for a full batch on a slow link. */
const POST_MS = 30_000;

const SUBJECTS_OVERLAP = 10065;
const PROTOCOL_HEADER = "Opal-Protocol";

type Take = (from: string, batch: unknown) => Promise<void>;

function unpack({ data, headers: fields }: JsMsg): unknown {
  const protocol = Number(fields?.get(PROTOCOL_HEADER));
  // A batch from a machine that was upgraded first is kept, and can be read once this machine is upgraded too.
  if (protocol > LINK_PROTOCOL)
    throw new OpalError("version_mismatch", `The batch is in link protocol ${protocol}. Upgrade Opal on this machine.`);
  try {
    return JSON.parse(gunzipSync(data, { maxOutputLength: MAX_FRAME_BYTES }).toString());
  } catch (cause) {
    throw new OpalError("invalid_input", `The batch cannot be read: ${OpalError.from(cause).message}`);
  }
}

/**
 * Stores and acknowledges each batch. A batch that can never be stored is dropped, so that it does not block the rest.
 * After any other failure the batch comes again.
 */
async function settleAll(messages: AsyncIterable<JsMsg>, take: Take): Promise<void> {
  let logged: string | undefined;
  for await (const message of messages) {
    try {
      await take(senderOf(message.subject), unpack(message));
      logged = undefined;
    } catch (error) {
      const { code, message: cause } = OpalError.from(error);
      const hopeless = code === "invalid_input" || code === "forbidden";
      const line = `A batch on ${message.subject} ${hopeless ? "was dropped" : "waits"}: ${cause}`;
      if (line !== logged) console.error(line);
      logged = line;
      if (!hopeless) continue;
    }
    message.ack();
  }
}

/**
 * Sends and receives mail through JetStream, which holds it while a machine is away. `take` gets one batch at a time,
 * in order.
 */
export async function openMailboxes(connection: NatsConnection, user: string, take: Take) {
  const manager = await jetstreamManager(connection, { checkAPI: false });
  // Creating the stream again changes nothing. It fails if the stream has other settings, such as one that copies mail
  // elsewhere.
  const create = () =>
    manager.streams.add({
      name: STREAM,
      subjects: [subjects.mail("*", "*")],
      retention: RetentionPolicy.Workqueue,
      storage: StorageType.File,
    });
  // If two brokers create the stream at the same moment, one is told that the subjects are taken, and tries again.
  await create().catch((error) => (error.code === SUBJECTS_OVERLAP ? sleep(200).then(create) : Promise.reject(error)));
  await manager.consumers.add(STREAM, {
    name: user,
    durable_name: user,
    filter_subject: subjects.mail(user, "*"),
    ack_policy: AckPolicy.Explicit,
    ack_wait: nanos(ACK_WAIT_MS),
    max_ack_pending: 1,
  });
  const client = jetstream(connection, { timeout: POST_MS });
  const consumer = await client.consumers.get(STREAM, user);
  // Ask for one batch at a time. A batch that takes longer than `ACK_WAIT_MS` to arrive is sent again for each one
  // asked for.
  const messages = await consumer.consume({ abort_on_missing_resource: true, max_messages: 1 });
  const fields = headers();
  fields.set(PROTOCOL_HEADER, String(LINK_PROTOCOL));
  return {
    ended: settleAll(messages, take),
    // Batches are compressed, because a message full of JSON escapes would exceed the server's limit.
    post: (to: string, batch: Batch) =>
      client.publish(subjects.mail(to, user), gzipSync(JSON.stringify(batch), { level: 1 }), { headers: fields }),
  };
}
