import { createHash } from "node:crypto";
import { constants, createReadStream, existsSync } from "node:fs";
import { mkdir, open } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { HostRecord } from "@opal/store";
import type { Broker } from "../context.ts";
import type { Deliver, FileRef, ItemOf } from "./protocol.ts";

/** The size of one part of a file. As base64, a part fits NATS's default limit of 1 MiB for a message. */
const PART_BYTES = 384 * 1024;

/** Sends a file to a linked host in parts. Sending it again under the same `key` overwrites the first copy. */
export async function sendFile({ now }: Broker, deliver: Deliver, key: string, path: string): Promise<FileRef> {
  const file = {
    key,
    name: basename(path)
      .replace(/[^\w.-]|^\W/g, "_")
      .slice(0, 200),
  };
  let offset = 0;
  for await (const part of createReadStream(path, { highWaterMark: PART_BYTES }) as AsyncIterable<Buffer>) {
    await deliver({ clock: now(), items: [{ type: "part", file, offset, data: part.toString("base64") }] });
    offset += part.length;
  }
  return file;
}

function placeOf({ home }: Broker, host: HostRecord, { key, name }: FileRef): string {
  return join(
    home,
    "snapshots",
    createHash("sha256")
      .update(host.id + key)
      .digest("hex")
      .slice(0, 32),
    name,
  );
}

export async function storePart(broker: Broker, host: HostRecord, { file, offset, data }: ItemOf<"part">) {
  const path = placeOf(broker, host, file);
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const handle = await open(path, constants.O_WRONLY | constants.O_CREAT, 0o600);
  try {
    const bytes = Buffer.from(data, "base64");
    // A disk that fills up takes some of the bytes, and fails only at the next write.
    for (let done = 0; done < bytes.length; )
      done += (await handle.write(bytes, done, bytes.length - done, offset + done)).bytesWritten;
    await handle.sync();
  } finally {
    await handle.close();
  }
}

export function receivedFile(broker: Broker, host: HostRecord, file: FileRef): string | undefined {
  const path = placeOf(broker, host, file);
  return existsSync(path) ? path : undefined;
}
