import { randomUUID } from "node:crypto";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";

export const DRAFT_NAME = /^\.opal-[\da-f-]{36}\.tmp$/;

const BATCH_BYTES = 1024 * 1024;
const MAX_BYTES_PER_UNIT = 3;

/**
 * Encodes the texts into one reused buffer, which spares joining and copying them. Each batch is valid until the next
 * is requested.
 */
function* batches(texts: Iterable<string>): Generator<Buffer> {
  const batch = Buffer.allocUnsafe(BATCH_BYTES);
  let used = 0;
  for (const text of texts) {
    const most = text.length * MAX_BYTES_PER_UNIT;
    if (used + most > BATCH_BYTES) {
      yield batch.subarray(0, used);
      used = 0;
    }
    if (most > BATCH_BYTES) yield Buffer.from(text);
    else used += batch.write(text, used);
  }
  yield batch.subarray(0, used);
}

/**
 * Streams a private file that appears whole or not at all. `beforePlacing` can still cancel it by throwing. The library
 * write-file-atomic does not fit, since it wants all of the content in memory.
 */
export async function writeNewFile(
  path: string,
  texts: Iterable<string>,
  beforePlacing: (draft: string) => unknown,
): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const draft = join(dirname(path), `.opal-${randomUUID()}.tmp`);
  const file = await open(draft, "wx", 0o600);
  try {
    for (const batch of batches(texts)) await file.writeFile(batch);
    await file.sync();
    await beforePlacing(draft);
    await rename(draft, path);
  } finally {
    await file.close();
    await rm(draft, { force: true });
  }
}
