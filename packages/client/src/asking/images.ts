// Recognises the images of a prompt and checks their limits. Both the client and the bridge do this.
import { readFileSync, statSync } from "node:fs";
import type { Image } from "@opal/agent-client";
import { OpalError } from "@opal/core";

const MIB = 2 ** 20;
const MAX_IMAGE_BYTES = 5 * MIB;
const MAX_TOTAL_BYTES = 10 * MIB;
const MAX_IMAGES = 20;

/** How each format's file begins, in hexadecimal. */
const SIGNATURES: [Image["mimeType"], RegExp][] = [
  ["image/png", /^89504e470d0a1a0a/],
  ["image/jpeg", /^ffd8ff/],
  ["image/gif", /^474946383[79]61/],
  ["image/webp", /^52494646.{8}57454250/],
];

interface NamedBytes {
  /** What an error calls the image. */
  name: string;
  bytes: Buffer;
}

const tooLarge = (name: string) =>
  new OpalError("too_large", `${name} is over the limit of ${MAX_IMAGE_BYTES / MIB} MiB for an image.`, {
    hint: "Scale it down, or save it as JPEG.",
  });

/** Returns the images with the type that their content shows. Throws if one is no image, or if a limit is exceeded. */
export function recogniseImages(images: NamedBytes[]): Image[] {
  const recognised = images.map(({ name, bytes }) => {
    if (bytes.length > MAX_IMAGE_BYTES) throw tooLarge(name);
    const [mimeType] = SIGNATURES.find(([, signature]) => signature.test(bytes.toString("hex", 0, 12))) ?? [];
    if (!mimeType) throw new OpalError("invalid_input", `${name} is not a PNG, JPEG, GIF or WebP image.`);
    return { mimeType, base64: bytes.toString("base64") };
  });
  if (images.length > MAX_IMAGES || images.reduce((sum, { bytes }) => sum + bytes.length, 0) > MAX_TOTAL_BYTES)
    throw new OpalError(
      "too_large",
      `A prompt takes at most ${MAX_IMAGES} images, of ${MAX_TOTAL_BYTES / MIB} MiB in all.`,
    );
  return recognised;
}

function readImage(path: string): NamedBytes {
  try {
    if (statSync(path).size <= MAX_IMAGE_BYTES) return { name: path, bytes: readFileSync(path) };
  } catch (cause) {
    throw new OpalError("invalid_input", `The image ${path} cannot be read: ${OpalError.from(cause).message}`, {
      cause,
    });
  }
  throw tooLarge(path);
}

/** Turns paths and bytes into the `images` of a prompt. */
export function loadImages(sources: (string | Uint8Array)[] = []): { base64: string }[] | undefined {
  const images = sources.map((source, index) =>
    typeof source === "string" ? readImage(source) : { name: `images.${index}`, bytes: Buffer.from(source) },
  );
  return images.length ? recogniseImages(images).map(({ base64 }) => ({ base64 })) : undefined;
}
