import { imageMeta } from "image-meta";
import { type Part, textPart } from "./entries.ts";
import type { Report } from "./report.ts";

type Image = Extract<Part, { type: "image" }>;

// These are the strictest of the vendors' limits. One image over them fails every later request of the session.
const MEDIA_TYPES: Record<string, string> = {
  png: "image/png",
  jpg: "image/jpeg",
  gif: "image/gif",
  webp: "image/webp",
};
const MAX_BASE64_LENGTH = 5 * 1024 * 1024;
const MAX_SIDE = 8000;
/** A request with more images than `count` takes none with a side over `side`. */
const MANY = { count: 20, side: 2000 };

function inspect(bytes: Buffer) {
  try {
    const { type = "", width, height } = imageMeta(bytes);
    const mediaType = MEDIA_TYPES[type];
    return mediaType && width && height ? { mediaType, side: Math.max(width, height) } : undefined;
  } catch {
    return undefined;
  }
}

/** Returns a check for the images that share one request, which gives back each image or a note in its place. */
export function imageCheck(report: Report): (image: Image) => Part {
  let count = 0;
  let longestSide = 0;
  const note = (reason: string) => {
    report.lose("image");
    return textPart(`[An image was left out here: ${reason}.]`);
  };
  return ({ base64 }) => {
    if (base64.length > MAX_BASE64_LENGTH) return note("it is over 5 MB");
    const bytes = Buffer.from(base64, "base64");
    const image = inspect(bytes);
    if (!image) return note("it is not a PNG, JPEG, GIF or WebP file");
    if (image.side > MAX_SIDE) return note(`it is over ${MAX_SIDE} pixels wide or high`);
    const side = Math.max(longestSide, image.side);
    if (count >= MANY.count && side > MANY.side) return note("the conversation has too many for their size");
    count++;
    longestSide = side;
    return { type: "image", mediaType: image.mediaType, base64: bytes.toString("base64") };
  };
}
