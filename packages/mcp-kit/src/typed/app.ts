import { type App, once } from "../app/app.ts";
import { checkNames } from "../app/name-check.ts";
import { extensible, jsonSchema, validated } from "../app/schemas.ts";
import { publicSchema } from "../app/secrets.ts";
import type { AppDefinition } from "../definition/index.ts";
import { checkDefinition } from "./definition-check.ts";

/** An app from `defineApp` or `wrapApp`. */
export function typedApp(definition: AppDefinition): App {
  checkDefinition(definition);
  const { id, name, description, version, defaultDisplayMode = "fullscreen" } = definition;
  const defined = Object.entries<AppDefinition["actions"][string]>(definition.actions);
  // A misspelt field must not pass for one left out.
  const inputs = new Map(defined.map(([action, { input }]) => [action, input.def.catchall ? input : input.strict()]));
  const actions = defined.map(([action, { title, description, input, output, ...is }]) => ({
    ...{ name: action, title, description },
    readOnly: is.readOnly ?? false,
    destructive: is.destructive ?? false,
    idempotent: is.idempotent ?? is.readOnly ?? false,
    requiresConfirmation: is.requiresConfirmation,
    inputSchema: extensible(jsonSchema(inputs.get(action) ?? input, "input")),
    outputSchema: extensible(publicSchema(jsonSchema(output, "output"))),
  }));
  return checkNames({
    ...{ id, name, description, version, actions },
    widget: { resourceUri: `ui://${id}/widget.html`, title: name, defaultDisplayMode },
    parse: (action, input) => validated(inputs.get(action) as never, input),
    backend: once(async () =>
      definition.kind === "stored"
        ? (await import("../stored/backend.ts")).storedBackend(definition)
        : (await import("./external-backend.ts")).wrappedBackend(definition),
    ),
  });
}
