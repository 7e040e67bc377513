import { type App, once } from "../app/app.ts";
import { checkNames } from "../app/name-check.ts";
import { extensible, jsonSchema, validated } from "../app/schemas.ts";
import { publicSchema } from "../app/secrets.ts";
import type { AppDefinition } from "../definition/index.ts";
import { checkDefinition } from "./definition-check.ts";

/** Converts a definition from `defineApp` or `wrapApp` to the kit's common form of an app. */
export function typedApp(definition: AppDefinition): App {
  checkDefinition(definition);
  const { id, name, description, version, defaultDisplayMode = "fullscreen" } = definition;
  const defined = Object.entries<AppDefinition["actions"][string]>(definition.actions);
  // Unknown input fields are refused, so that a misspelt field is not taken for an omitted one.
  const inputs = new Map(defined.map(([action, { input }]) => [action, input.def.catchall ? input : input.strict()]));
  const actions = defined.map(([action, { title, description, input, output, ...flags }]) => ({
    name: action,
    title,
    description,
    readOnly: flags.readOnly ?? false,
    destructive: flags.destructive ?? false,
    idempotent: flags.idempotent ?? flags.readOnly ?? false,
    requiresConfirmation: flags.requiresConfirmation,
    inputSchema: extensible(jsonSchema(inputs.get(action) ?? input, "input")),
    outputSchema: extensible(publicSchema(jsonSchema(output, "output"))),
  }));
  return checkNames({
    id,
    name,
    description,
    version,
    actions,
    widget: { resourceUri: `ui://${id}/widget.html`, title: name, defaultDisplayMode },
    parse: (action, input) => validated(inputs.get(action) as never, input),
    backend: once(async () =>
      definition.kind === "stored"
        ? (await import("../stored/backend.ts")).storedBackend(definition)
        : (await import("./external-backend.ts")).externalBackend(definition),
    ),
  });
}
