import { describeIssues } from "@opal/core";
import type { AppStore } from "@opal/store";
import { withoutSecrets } from "../app/redaction.ts";
import type { Secrets } from "../app/secrets.ts";
import { AppError, type Collection, type RecordSchemas, type StoredApp } from "../definition/index.ts";

type Schema = RecordSchemas[string];

/** Parses a stored record with its collection's schema, or fails with `SCHEMA_MISMATCH`. */
export function parseRecord(name: string, schema: Schema, record: { id: string }): { id: string } {
  const result = schema.safeParse(record);
  if (result.success) return result.data;
  throw new AppError(
    "SCHEMA_MISMATCH",
    `${name} ${record.id} does not fit its schema: ${describeIssues(result.error)}`,
    {
      hint: "The app needs a migration for its stored records. Nothing was changed.",
    },
  );
}

/** Refuses a record that would read back differently, since records are stored as JSON and parsed at each read. */
export function requireStorable(name: string, schema: Schema, record: { id: string }): { id: string } {
  const text = JSON.stringify(record);
  const { data, error } = schema.safeParse(JSON.parse(text));
  if (JSON.stringify(data) === text) return record;
  const fault = error ? describeIssues(error) : "its schema changes it at every read";
  throw new AppError("INTERNAL", `${name} ${record.id} could not be read back: ${fault}`, {
    hint: "Records are kept as JSON. Use z.iso.datetime() for a time, and transform values in the action.",
  });
}

function collection(store: AppStore, name: string, schema: Schema, secrets: Secrets, writable: boolean) {
  const rememberSecrets = (record: { id: string }) => {
    withoutSecrets(secrets, record, schema);
    return record;
  };
  const requireWritable = () => {
    if (!writable) throw new AppError("INTERNAL", `An action that is marked readOnly tried to change ${name}.`);
  };
  const records: Collection<Schema> = {
    list: () => store.list(name).map((record) => rememberSecrets(parseRecord(name, schema, record))),
    find(id) {
      const record = store.find(name, id);
      return record && rememberSecrets(parseRecord(name, schema, record));
    },
    get(id) {
      const record = records.find(id);
      if (record) return record;
      throw new AppError("NOT_FOUND", `There is nothing with the id ${id} in ${name}.`);
    },
    put(given) {
      requireWritable();
      const result = schema.safeParse(given);
      if (!result.success) throw new AppError("VALIDATION_ERROR", `${name}: ${describeIssues(result.error)}`);
      store.put(name, requireStorable(name, schema, result.data));
      return rememberSecrets(result.data);
    },
    remove(id) {
      requireWritable();
      const record = records.get(id);
      store.remove(name, id);
      return record;
    },
  };
  return records;
}

/**
 * Makes the `state` that an action gets for one transaction. `secrets` remembers each secret that the action touches.
 */
export function collectionsOf(app: StoredApp, store: AppStore, secrets: Secrets, writable: boolean) {
  return Object.fromEntries(
    Object.entries(app.collections).map(([name, schema]) => [name, collection(store, name, schema, secrets, writable)]),
  );
}
