import { OpalError } from "@opal/core";

const FRAGMENT_BYTES = 16 * 1024;

/** Returns up to 16 KiB of a UTF-8 text without cutting a character, and the offset at which the rest begins. */
export function fragmentOf(bytes: Buffer, offset: number): { text: string; nextOffset: number | undefined } {
  const isInsideCharacter = (at: number) => ((bytes[at] ?? 0) & 0xc0) === 0x80;
  if (offset > bytes.length || isInsideCharacter(offset)) {
    const fault = offset > bytes.length ? `is past the text's ${bytes.length} bytes` : "is inside a character";
    throw new OpalError("invalid_input", `offset: ${fault}`, { hint: "Begin at 0, and go on at each `nextOffset`." });
  }
  let end = offset + FRAGMENT_BYTES;
  while (isInsideCharacter(end)) end--;
  return { text: bytes.toString("utf8", offset, end), nextOffset: end < bytes.length ? end : undefined };
}
