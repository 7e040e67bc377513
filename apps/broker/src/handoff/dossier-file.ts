import { createReadStream } from "node:fs";
import { OpalError, systemCode } from "@opal/core";

/** The limit leaves room for a full dossier with its indentation and escapes. */
const MAX_FILE_BYTES = 64 * 1024;

async function readBounded(source: AsyncIterable<Buffer>, name: string): Promise<Buffer> {
  let bytes = Buffer.alloc(0);
  try {
    for await (const chunk of source) {
      bytes = Buffer.concat([bytes, chunk]);
      if (bytes.length > MAX_FILE_BYTES) break;
    }
  } catch (cause) {
    const code = systemCode(cause) === "ENOENT" ? "not_found" : "invalid_input";
    throw new OpalError(code, `${name} cannot be read: ${OpalError.from(cause).message}`, { cause });
  }
  if (bytes.length <= MAX_FILE_BYTES) return bytes;
  throw new OpalError("too_large", `${name} is over the limit of ${MAX_FILE_BYTES / 1024} KiB.`, {
    hint: "A dossier holds 16 KiB. Move detail into a file and add a reference to that.",
  });
}

/** Reads a dossier from a file or from standard input. The broker validates it. */
export async function readDossier(file = "-"): Promise<Record<string, unknown>> {
  const piped = file === "-";
  if (piped && process.stdin.isTTY)
    throw new OpalError("invalid_usage", "The dossier is missing.", { hint: "Name a JSON file, or pipe one in." });
  const name = piped ? "Standard input" : file;
  const bytes = await readBounded(piped ? process.stdin : createReadStream(file), name);
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (cause) {
    throw new OpalError("invalid_input", `${name} is not JSON in UTF-8: ${OpalError.from(cause).message}`, {
      hint: 'The smallest dossier is {"objective": "…", "summary": "…"}.',
      cause,
    });
  }
}
