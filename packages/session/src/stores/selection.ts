// Chooses the store for a format: the format's own, or one that is made from what the format declares.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { OpalError } from "@opal/core";
import type { SessionFormat, SessionImporter } from "../format.ts";
import { writeNewFile } from "../new-file.ts";
import { Report } from "../report.ts";
import { fileStore } from "./file-store.ts";
import type { NewSession, SessionStore } from "./store.ts";

/** The key is a symbol, so that it cannot clash with a property of a user's format. */
const OWN_STORE = Symbol("store");

type StoreFactory = (format: SessionFormat) => SessionStore;

const stores = new WeakMap<SessionFormat, SessionStore>();

/** Gives a built-in format a store of its own. Stores are internal, so the public `SessionFormat` has no field for one. */
export function withStore(makeStore: StoreFactory, format: SessionFormat): SessionFormat {
  return Object.assign(format, { [OWN_STORE]: makeStore });
}

export const readOnlyError = ({ agent }: SessionFormat) =>
  new OpalError("invalid_input", `Opal can read ${agent}'s sessions, but not write them.`);

/** Writes the session in the format that the agent's own program can import, and runs that program. */
async function importSession(format: SessionFormat, importer: SessionImporter, session: NewSession): Promise<void> {
  const { heading, formats, report, env } = session;
  const writer = formats.find(({ agent }) => agent === importer.via)?.writer;
  if (!writer) throw readOnlyError(format);
  const folder = mkdtempSync(join(tmpdir(), "opal-import-"));
  try {
    const allocated = writer.allocate(heading, env);
    const target = { ...heading, id: allocated.id, path: join(folder, basename(allocated.path)) };
    await writeNewFile(target.path, writer.write(target, await session.steps(writer), report, env), () => {});
    const { id, path } = await importer.run(target.path, heading, report, env);
    const store = storeOf(format);
    const stamp = store.stamp(path) ?? { size: 0, mtimeMs: 0 };
    const { end } = format.read(path, new Report(), env);
    const tail = store.fingerprint?.(path, stamp);
    await session.record({ id, path, stamp, tail, end, name: undefined, pristine: false });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The store of a format with its own `stamp`, whose paths are not files. Positions in such a session never change. */
function databaseStore(format: SessionFormat): SessionStore {
  const { fingerprint: _fingerprint, snapshot: _snapshot, ...writing } = fileStore(format);
  return {
    ...writing,
    stamp: (path) => format.stamp?.(path),
    compare: (path, stamp, recorded) =>
      path === recorded.path && stamp.size >= recorded.stamp.size ? "intact" : "moved",
  };
}

function defaultStore(format: SessionFormat): SessionStore {
  const store = format.stamp ? databaseStore(format) : fileStore(format);
  const { importer, writer } = format;
  return importer && !writer ? { ...store, create: (session) => importSession(format, importer, session) } : store;
}

export function storeOf(format: SessionFormat & { [OWN_STORE]?: StoreFactory }): SessionStore {
  let store = stores.get(format);
  if (!store) {
    store = (format[OWN_STORE] ?? defaultStore)(format);
    stores.set(format, store);
  }
  return store;
}
