import { newId } from "@opal/core";
import type { AppStore, Head } from "@opal/store";
import { type Actor, AppError, type Migration, type StoredApp } from "../definition/index.ts";
import { parseRecord, requireStorable } from "./collections.ts";

const schemaVersionOf = ({ migrations = [] }: StoredApp) => migrations.length + 1;

/**
 * Returns the state's current version, and refuses state from a newer release of the app. Every transaction checks
 * this, because a newer release may be serving the same project.
 */
export function headOf(app: StoredApp, store: AppStore): Head {
  const head = store.head() ?? { version: 0, schemaVersion: schemaVersionOf(app), updatedAt: null };
  if (head.schemaVersion <= schemaVersionOf(app)) return head;
  throw new AppError(
    "VERSION_MISMATCH",
    `The state has schema version ${head.schemaVersion}; this ${app.name} knows versions up to ${schemaVersionOf(app)}.`,
    { hint: "Upgrade the plugin. Nothing was changed." },
  );
}

function migrate(app: StoredApp, store: AppStore, from: number): void {
  const names = [...Object.keys(app.collections), ...store.collections()];
  const collections: Parameters<Migration>[0] = Object.fromEntries(names.map((name) => [name, store.list(name)]));
  for (const migration of app.migrations?.slice(from - 1) ?? []) migration(collections);
  store.clear();
  for (const [name, records] of Object.entries(collections)) {
    const schema = app.collections[name];
    for (const record of records) {
      if (store.find(name, record.id))
        throw new AppError("SCHEMA_MISMATCH", `A migration left two ${name} with the id ${record.id}.`);
      store.put(name, schema ? requireStorable(name, schema, parseRecord(name, schema, record)) : record);
    }
  }
}

/** Brings state from an earlier release of the app up to date, in one audited commit. */
export async function upgrade(app: StoredApp, store: AppStore, actor: Actor): Promise<void> {
  const schemaVersion = schemaVersionOf(app);
  if (headOf(app, store).schemaVersion === schemaVersion) return;
  await store.db.write(() => {
    const { version: beforeVersion, schemaVersion: from } = headOf(app, store);
    if (from === schemaVersion) return;
    migrate(app, store, from);
    const [afterVersion, timestamp] = [beforeVersion + 1, new Date().toISOString()];
    const event = { mutationId: newId(), action: "migrate_app_state", input: { from, to: schemaVersion } };
    store.advance(
      { version: afterVersion, schemaVersion, updatedAt: timestamp },
      { ...event, beforeVersion, afterVersion, timestamp, actor },
    );
  });
}
