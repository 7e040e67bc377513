import { describeIssues } from "@opal/core";
import type { AppStore } from "@opal/store";
import { withoutSecrets } from "../app/redaction.ts";
import type { Secrets } from "../app/secrets.ts";
import { AppError, type Collection, type RecordSchemas, type StoredApp } from "../definition/index.ts";

type Schema = RecordSchemas[string];

export function fitted(name: string, schema: Schema, record: { id: string }): { id: string } {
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

/** A record is kept as JSON and parsed at each read. One that would come back otherwise must not be committed. */
export function storable(name: string, schema: Schema, record: { id: string }): { id: string } {
  const text = JSON.stringify(record);
  const { data, error } = schema.safeParse(JSON.parse(text));
  if (JSON.stringify(data) === text) return record;
  const fault = error ? describeIssues(error) : "its schema changes it at every read";
  throw new AppError("INTERNAL", `${name} ${record.id} could not be read back: ${fault}`, {
    hint: "Records are kept as JSON. Use z.iso.datetime() for a time, and transform values in the action.",
  });
}

function collection(store: AppStore, name: string, schema: Schema, secrets: Secrets, writable: boolean) {
  const seen = (record: { id: string }) => {
    withoutSecrets(secrets, record, schema);
    return record;
  };
  const mayWrite = () => {
    if (!writable) throw new AppError("INTERNAL", `An action that is marked readOnly tried to change ${name}.`);
  };
  const records: Collection<Schema> = {
    list: () => store.list(name).map((record) => seen(fitted(name, schema, record))),
    find(id) {
      const record = store.find(name, id);
      return record && seen(fitted(name, schema, record));
    },
    get(id) {
      const record = records.find(id);
      if (record) return record;
      throw new AppError("NOT_FOUND", `There is nothing with the id ${id} in ${name}.`);
    },
    put(given) {
      mayWrite();
      const result = schema.safeParse(given);
      if (!result.success) throw new AppError("VALIDATION_ERROR", `${name}: ${describeIssues(result.error)}`);
      store.put(name, storable(name, schema, result.data));
      return seen(result.data);
    },
    remove(id) {
      mayWrite();
      const record = records.get(id);
      store.remove(name, id);
      return record;
    },
  };
  return records;
}

/** The state as an action has it, for one transaction. `secrets` learns of each secret that the action meets. */
export function collectionsOf(app: StoredApp, store: AppStore, secrets: Secrets, writable: boolean) {
  return Object.fromEntries(
    Object.entries(app.collections).map(([name, schema]) => [name, collection(store, name, schema, secrets, writable)]),
  );
}
