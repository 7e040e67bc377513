import { basename, join } from "node:path";
import { OpalError } from "@opal/core";
import type { SessionFormat } from "./format.ts";
import type { FoundSession } from "./formats.ts";
import { writeNewFile } from "./new-file.ts";
import { repair } from "./repair.ts";
import { Report } from "./report.ts";
import { storeOf } from "./stores/selection.ts";

/**
 * Copies a session into `folder` as one file that can be read on another machine, and returns that file.
 * If the session's store cannot make such a file, the session is written in the first format that has a writer.
 */
export async function snapshotSession(
  { format, path, env }: FoundSession,
  folder: string,
  formats: readonly SessionFormat[],
): Promise<string> {
  const store = storeOf(format);
  if (store.snapshot) return store.snapshot(path, folder, env);
  const writer = formats.find((each) => each.writer)?.writer;
  if (!writer) throw new OpalError("unsupported", `Opal cannot copy a session of ${format.agent} to a file.`);
  const report = new Report();
  const session = format.read(path, report, env);
  const { cwd = ".", title = "", startedAt, updatedAt } = session;
  const heading = { cwd, title, startedAt, updatedAt };
  const allocated = writer.allocate(heading, env);
  const target = { ...heading, id: allocated.id, path: join(folder, basename(allocated.path)) };
  await writeNewFile(target.path, writer.write(target, repair(session.entries(report), report), report, env), () => {});
  return target.path;
}
