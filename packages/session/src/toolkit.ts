import { OpalError } from "@opal/core";
import { textOf, textPart } from "./entries.ts";
import { fileChunks } from "./file-bytes.ts";
import type { SessionFormat } from "./format.ts";
import { type FileRecord, recordsOf, type Scan } from "./records.ts";

/** Streams the objects of a JSON-lines file, with their offsets. Damaged lines are skipped and reported. */
export function readRecords(path: string, options: Omit<Scan, "encoding"> = {}): Iterable<FileRecord> {
  return recordsOf(fileChunks(path), { ...options, encoding: "utf8" });
}

/** The helpers that are passed to a format's module, which cannot import from an Opal that is installed globally. */
export const toolkit = { OpalError, readRecords, textOf, textPart };

export type Toolkit = typeof toolkit;

/** The default export of a module that `config.toml` names. */
export type FormatModule = SessionFormat | ((toolkit: Toolkit) => SessionFormat | Promise<SessionFormat>);
